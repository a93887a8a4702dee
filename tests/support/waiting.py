"""For tests of real processes and workers, whose clocks cannot be moved."""

import asyncio
import inspect
import secrets
import socket
from contextlib import suppress


def free_port():
    """From below the ephemeral range, so that no outgoing connection takes it before the test does."""
    while True:
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", 10_000 + secrets.randbelow(22_000)))
            return probe.getsockname()[1]


async def until(condition, seconds=20):
    async with asyncio.timeout(seconds):
        while True:
            result = condition()
            if result := await result if inspect.isawaitable(result) else result:
                return result
            await asyncio.sleep(0.01)
