"""The logger of task runs."""

import logging
from logging.handlers import WatchedFileHandler
from pathlib import Path

from hub_core.errors import CannotStart

log = logging.getLogger("starfeed.tasks")


def send_task_log_to(path: Path) -> None:
    """The file is opened anew once it has been moved, so logrotate needs no signal."""
    try:
        handler = WatchedFileHandler(path, encoding="utf-8")
    except OSError as error:
        raise CannotStart(f"STARFEED_TASK_LOG: {error}") from None
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    log.addHandler(handler)
    log.propagate = False
    log.setLevel(min(log.getEffectiveLevel(), logging.INFO))
