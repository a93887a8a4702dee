"""A real hub for tests: `starfeed test-hub` as a child process, which takes its orders on standard input."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Any, Self

from starfeed.client import Client
from starfeed.errors import StarfeedError
from starfeed.outbox.sender import Sender
from starfeed.testing.mail import Mail

_TIMEOUT_SECONDS = 120


class LocalHub:
    def __init__(self, command: str | None = None, *, origins: Sequence[str] = ()) -> None:
        """`origins` are the sites whose pages may use the widget."""
        self.key = secrets.token_urlsafe(24)
        self.mail: list[Mail] = []
        """Oldest first, as of the last `drain`."""
        self.outboxes: list[Sender] = []
        """The app's, for `drain` to send first."""
        self._command = _find(command or os.environ.get("STARFEED_COMMAND"))
        self._folder = tempfile.TemporaryDirectory(prefix="starfeed-")
        self._log = Path(self._folder.name, "log")
        self._origins = list(origins)
        self._port = 0
        self._seconds_ahead = 0.0
        self._process: subprocess.Popen[bytes] | None = None
        try:
            self.start()
        except BaseException:
            self._remove()
            raise
        self.url = f"http://127.0.0.1:{self._port}"
        self.client = Client(self.url, self.key, retries=1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def drain(self, after: timedelta = timedelta()) -> None:
        """Do all that is due. Then move the hub's clock on by `after`, and do what that makes due."""
        if after < timedelta():
            raise ValueError("the hub's clock cannot go back")
        for outbox in self.outboxes:
            outbox.drain()
        for name in self._order(do="drain", seconds=after.total_seconds())["new_mail"]:
            self.mail.append(Mail.parse(Path(name).read_bytes()))
        self._seconds_ahead += after.total_seconds()

    def reset(self) -> None:
        """Back to a running hub with no data, no mail and the true time. The address and key stay."""
        self.start()
        self._order(do="reset")
        self.client.close()
        self.mail.clear()
        self._seconds_ahead = 0

    def kill(self) -> None:
        """As in a crash. The data stays for `start`."""
        if process := self._process:
            self._process = None
            process.kill()
            process.communicate()

    def start(self) -> None:
        if self._process:
            return
        # The app's PYTHONPATH could put one of its packages in place of the hub's.
        env = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "PYTHONHOME")}
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(
                [self._command, "test-hub"],
                cwd=self._folder.name,
                env=env,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
            )
        answer = self._order(port=self._port, key=self.key, origins=self._origins, seconds_ahead=self._seconds_ahead)
        self._port = answer["port"]

    def close(self) -> None:
        self.client.close()
        self._remove()

    def _remove(self) -> None:
        self.kill()
        self._folder.cleanup()

    def _order(self, **order: Any) -> Any:
        process = self._process
        if not (process and process.stdin and process.stdout):
            raise StarfeedError("the test hub was killed; call start() first")
        watchdog = threading.Timer(_TIMEOUT_SECONDS, process.kill)
        watchdog.start()
        try:
            with suppress(BrokenPipeError):
                process.stdin.write(json.dumps(order).encode() + b"\n")
                process.stdin.flush()
            if line := process.stdout.readline():
                return json.loads(line)
        finally:
            watchdog.cancel()
        self.kill()
        raise StarfeedError(f"{self._command} test-hub has ended or hung:\n{self._log.read_text()[-2000:]}")


def _find(command: str | None) -> Path:
    """By default the one in this environment, or else on PATH."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    if found := shutil.which(command or "starfeed", path=path):
        return Path(found).absolute()
    raise StarfeedError(
        f"there is no command {command or 'starfeed'}; install the hub, in an environment of its own if you like, "
        "and set STARFEED_COMMAND to the path of its `starfeed`"
    )
