"""One `starfeed serve` and one baseline server, with a relay and a callback host for them to send to."""

import asyncio
import json
import re
import socket
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import aiohttp

from benchmarks.wire import Callback, Relay, Tally

KEY = "benchmark-key-0123456789"


def raw_request(path: str, body: Any = None) -> bytes:
    if body is None:
        return f"GET {path} HTTP/1.1\r\nHost: bench\r\n\r\n".encode()
    text = json.dumps(body)
    headers = f"Host: bench\r\nAuthorization: Bearer {KEY}\r\nContent-Length: {len(text)}"
    return f"POST {path} HTTP/1.1\r\n{headers}\r\n\r\n{text}".encode()


class Rig:
    def __init__(self, stack: AsyncExitStack, session: aiohttp.ClientSession) -> None:
        self._stack = stack
        self._session = session
        self.mails, self.pushes = Tally(), Tally()

    async def start(self) -> None:
        self.relay_port = await self._listen(lambda: Relay(self.mails))
        self.callback_port = await self._listen(lambda: Callback(self.pushes))
        self.bare_port, _ = await self._launch([sys.executable, "-m", "benchmarks.bare"], {})
        self.data_dir = Path(self._stack.enter_context(tempfile.TemporaryDirectory()))
        settings = {
            "SMTP_URL": f"smtp://127.0.0.1:{self.relay_port}",
            "STARFEED_DATA_DIR": str(self.data_dir),
            "STARFEED_API_KEY": KEY,
            "STARFEED_MAIL_RATE": "unlimited",
            "STARFEED_HUB_TOPICS": f"http://127.0.0.1:{self.bare_port}/",
            "STARFEED_ALLOW_NETWORKS": "127.0.0.0/8",
            "STARFEED_HUB_ALLOW_NETWORKS": "127.0.0.0/8",
        }
        self.port, self.pid = await self._launch([str(Path(sys.executable).with_name("starfeed")), "serve"], settings)

    async def request(self, method: str, path: str, port: int | None = None, **options: Any) -> bytes:
        async with self._session.request(method, f"http://127.0.0.1:{port or self.port}{path}", **options) as reply:
            return await reply.read()

    async def api(self, method: str, path: str, body: Any = None) -> Any:
        return json.loads(await self.request(method, f"/api/v1{path}", json=body) or "null")

    async def add_readers(self, key: str, count: int) -> None:
        await self.api("PUT", f"/entities/{key}", {"title": "Apollo", "visibility": "public"})
        for first in range(0, count, 1000):
            numbers = range(first, min(first + 1000, count))
            users = [{"id": f"r{n}", "name": f"Reader {n}", "email": f"reader{n}@example.org"} for n in numbers]
            await self.api("POST", "/users", [user | {"stars": [key]} for user in users])

    async def add_callbacks(self, key: str, count: int, port: int | None = None) -> None:
        """To the feed that is served on `port`, which is the hub's unless given."""
        await self.api("PUT", f"/entities/{key}", {"title": "Apollo", "visibility": "public"})
        self.pushes.expect(count)
        form = {"hub.mode": "subscribe", "hub.topic": f"http://127.0.0.1:{port or self.port}/subscribe/{key}"}
        for first in range(0, count, 50):
            forms = [
                form | {"hub.callback": f"http://127.0.0.1:{self.callback_port}/{n}", "hub.secret": f"secret-{n}"}
                for n in range(first, min(first + 50, count))
            ]
            await asyncio.gather(*(self.request("POST", "/websub", data=each) for each in forms))
        await self.pushes.complete()
        await asyncio.sleep(1)

    def megabytes(self, field: str) -> float:
        """VmRSS is the hub's memory now, and VmHWM its peak. Linux only."""
        return int(re.findall(rf"{field}:\s*(\d+)", Path(f"/proc/{self.pid}/status").read_text())[0]) * 1024 / 1e6

    async def _listen(self, protocol: Any) -> int:
        server = await asyncio.get_running_loop().create_server(protocol, "127.0.0.1", 0, backlog=1024)
        self._stack.callback(server.close)
        return int(server.sockets[0].getsockname()[1])

    async def _launch(self, command: list[str], settings: dict[str, str]) -> tuple[int, int]:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        env = {**settings, "PORT": str(port)}
        process = await asyncio.create_subprocess_exec(*command, env=env, stdout=asyncio.subprocess.DEVNULL)
        self._stack.push_async_callback(process.wait)
        self._stack.callback(process.terminate)
        async with asyncio.timeout(30):
            while True:
                with suppress(aiohttp.ClientConnectionError):
                    await self.request("GET", "/healthz", port)
                    return port, process.pid
                await asyncio.sleep(0.05)


@asynccontextmanager
async def fresh_rig() -> AsyncIterator[Rig]:
    async with AsyncExitStack() as stack:
        session = aiohttp.ClientSession(headers={"Authorization": f"Bearer {KEY}"}, raise_for_status=True)
        rig = Rig(stack, await stack.enter_async_context(session))
        await rig.start()
        yield rig
