"""Runs the commands of a guide in docs/, exactly as printed, in a fresh copy of the checkout.

The commands are not touched, but for the names and paths that a test gives to `fill_in`. What surrounds them is
arranged instead: curl's settings and PORT lead to the test's hub, `sleep` moves that hub's clock, and `starfeed serve`
hands it its settings. The rest is real.
"""

import asyncio
import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import textwrap
from contextlib import suppress
from email import message_from_bytes, policy
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.support.client import KEY
from tests.support.hubs import STARFEED, InProcessHub
from tests.support.paths import ROOT
from tests.support.waiting import free_port, until

DOCS = ROOT / "docs"
PRINTED_HUB = "127.0.0.1:8080"
INSTALLED = "/opt/starfeed/bin/starfeed"
_BLOCK = re.compile(r"(?:<!-- not run: (\S.*?) -->\s*)?^ *```(\w*)\n((?s:.*?))^ *```$", re.MULTILINE)
_SHELLS = ("sh", "bash", "shell", "console")
# The shell asks for something on descriptor 4, and waits for a line on 3.
_START = """set -e
exec 3<&0 4>&1
sleep() { echo "sleep $1" >&4; read -r _ <&3; }
"""
_STARFEED = f"""
[ "$1" = serve ] || exec {shlex.quote(STARFEED)} "$@"
env -0 >"$HOME/settings"; echo serve >&4; read -r _ <&3
"""
_CURL = """silent
show-error
write-out = "%{{stderr}}[HTTP %{{http_code}}]\\n"
connect-to = {printed}:127.0.0.1:{port}
"""


class Block(NamedTuple):
    language: str
    text: str
    why_not_run: str


def blocks_of(page):
    found = _BLOCK.findall((DOCS / page).read_text())
    return [Block(language, textwrap.dedent(text), reason) for reason, language, text in found]


def commands_of(page):
    return [block.text for block in blocks_of(page) if block.language in _SHELLS and not block.why_not_run]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def need_ports(*ports):
    """For a guide whose own servers listen on the ports that it prints."""
    for port in ports:
        with socket.socket() as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                pytest.skip(f"the guide needs port {port}, which is taken")


def filled_in(text, values):
    return re.sub("|".join(map(re.escape, values)), lambda found: str(values[found[0]]), text)


def write_programs(folder, scripts):
    folder.mkdir(parents=True, exist_ok=True)
    for name, script in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)


def _copy_checkout(clone):
    listed = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", ":!tests", ":!.venv"]
    for name in subprocess.run(listed, cwd=ROOT, capture_output=True, text=True, check=True).stdout.split("\0"):
        if (ROOT / name).is_file():
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, clone / name)
    # As `make` leaves it.
    write_programs(clone / ".venv/bin", {"starfeed": _STARFEED, "python": f'exec {shlex.quote(sys.executable)} "$@"'})
    (clone / ".venv/installed").touch()


class Guide:
    """One terminal in `clone`, beside a `hub` with no settings. The hub does all that is due after each block."""

    def __init__(self, page, home, settings):
        self.blocks = blocks_of(page)
        self.left = commands_of(page)
        self.clone = home / "starfeed"
        self.hub = InProcessHub({**settings, "STARFEED_DATA_DIR": str(self.clone / "starfeed-data")})
        self._home = home
        self._shells = []

    async def open(self, database):
        _copy_checkout(self.clone)
        shutil.copytree(database, self.clone / "starfeed-data")
        (self.clone / "starfeed-data/api-key").write_text(KEY + "\n")
        (self._home / ".curlrc").write_text(_CURL.format(printed=PRINTED_HUB, port=self.hub.env["PORT"]))
        await self.hub.start()
        self._shell = await self._start_shell(stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._shell.stdin.write(_START.encode())

    async def close(self):
        for shell in self._shells:
            with suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGKILL)
            await shell.communicate()
        await self.hub.stop()

    async def run(self, refused=()):
        """Runs the next block, and answers what it printed. `refused` has the error statuses that curl must get."""
        return await self.type(self.left.pop(0), refused)

    async def run_all(self):
        return [await self.run() for _ in range(len(self.left))]

    async def run_apart(self, port, **variables):
        """Runs the next block in a terminal of its own, until it listens on the port."""
        shell = await self._start_shell("-ec", self.left.pop(0), variables=variables, stdout=subprocess.DEVNULL)
        await until(lambda: shell.returncode is not None or is_listening(port), 60)
        assert shell.returncode is None

    async def pipe_to_script(self, mail):
        """The next block is a script for a mail server, which gives it a mail and hardly any environment."""
        self.fill_in({"https://news.example.org": self.hub.url, "ADMIN_KEY": KEY, INSTALLED: shlex.quote(STARFEED)})
        (self._home / "script").write_text(self.left.pop(0))
        (self._home / "mail").write_bytes(mail)
        return await self.type("chmod +x ~/script; env -i ~/script <~/mail")

    def fill_in(self, values):
        """In the blocks that are left, replaces example names, secrets and the system's own paths."""
        self.left = [filled_in(block, values) for block in self.left]

    async def type(self, commands, refused=()):
        """For a step that the guide gives in words."""
        script, output, errors = (self._home / name for name in ("block", "output", "errors"))
        script.write_text(commands)
        self._shell.stdin.write(b'. "$HOME/block" </dev/null >"$HOME/output" 2>"$HOME/errors"; echo done\n')
        async with asyncio.timeout(60):
            while (asked := (await self._shell.stdout.readline()).decode().split()) not in ([], ["done"]):
                await (self._serve() if asked == ["serve"] else self._sleep(int(asked[1])))
                self._shell.stdin.write(b"\n")
        told = f"{commands}\n{output.read_text()}\n{errors.read_text()}"
        assert asked, f"a command failed:\n{told}"
        assert [int(status) for status in re.findall(r"\[HTTP ([045]\d\d)]", told)] == list(refused), told
        await self.hub.work()
        return output.read_text()

    def mails(self):
        """What the hub has saved, having no relay."""
        saved = sorted((self.clone / "starfeed-data/mail/new").glob("*"))
        return [message_from_bytes(path.read_bytes(), policy=policy.default) for path in saved]

    async def _start_shell(self, *arguments, variables=None, **streams):
        path = [folder for folder in os.get_exec_path() if not (Path(folder) / "starfeed").exists()]
        env = {"PATH": os.pathsep.join(path), "HOME": str(self._home), "PORT": self.hub.env["PORT"]}
        env |= variables or {}
        shell = await asyncio.create_subprocess_exec(
            "sh", *arguments, cwd=self.clone, env=env, start_new_session=True, **streams
        )
        self._shells.append(shell)
        return shell

    async def _serve(self):
        variables = (each.partition("=") for each in (self._home / "settings").read_text().split("\0"))
        await self.hub.start(**{name: value for name, _, value in variables if name.startswith("STARFEED_")})

    async def _sleep(self, seconds):
        for _ in range(seconds):
            await self.hub.work(after=1)


@pytest.fixture
async def guide(request, env, tmp_path, sqlite_template):
    """The page that `@pytest.mark.guide("how-to/NAME.md")` names. The test must run all of its commands."""
    [page] = request.node.get_closest_marker("guide").args
    servers = {name: env[name] for name in ("DATABASE_URL", "REDIS_URL") if name in env}
    guide = request.node.guide = Guide(page, tmp_path, {"PORT": str(free_port()), **servers})
    try:
        await guide.open(sqlite_template)
        yield guide
    finally:
        await guide.close()


def pytest_configure(config):
    config.addinivalue_line("markers", "guide(page): the `guide` fixture runs the commands of this page in docs/")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    result = yield
    if item.get_closest_marker("guide"):
        assert item.guide.left == [], "the test has not run these commands"
    return result
