"""Starting, watching and stopping the programs that are measured."""

import asyncio
import os
import re
import socket
from asyncio.subprocess import DEVNULL, PIPE, STDOUT, Process
from contextlib import suppress
from pathlib import Path
from typing import Any


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


async def spawn(command: list[Any], env: dict[str, str], **options: Any) -> Process:
    """With nothing of this process's environment, so that no setting of yours leads it to a real relay or database."""
    return await asyncio.create_subprocess_exec(*map(str, command), env=env, **{"stdout": DEVNULL} | options)


async def run(command: list[Any], env: dict[str, str], **options: Any) -> str:
    process = await spawn(command, env, stdout=PIPE, stderr=STDOUT, **options)
    output = (await process.communicate())[0].decode()
    if process.returncode:
        raise RuntimeError(f"{' '.join(map(str, command))} failed:\n{output[-3000:]}")
    return output


async def until_listening(process: Process, port: int) -> None:
    async with asyncio.timeout(120):
        while process.returncode is None:
            with suppress(ConnectionError):
                _, writer = await asyncio.open_connection("127.0.0.1", port)
                return writer.close()
            await asyncio.sleep(0.05)
    raise RuntimeError(f"A server ended with status {process.returncode} before it listened")


async def stop(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.terminate()
    try:
        await asyncio.wait_for(process.wait(), 30)
    except TimeoutError:
        process.kill()
        await process.wait()


def megabytes(pid: int, field: str) -> float:
    """VmRSS is the memory now, and VmHWM its peak. Linux only."""
    return int(re.findall(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) * 1024 / 1e6


def cpu_seconds(pid: int) -> float:
    """In user and kernel mode, of all its threads. Linux only."""
    user, kernel = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(kernel)) / os.sysconf("SC_CLK_TCK")
