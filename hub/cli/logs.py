"""The log: JSON lines, or plain ones on a terminal.

An exception shows as its type and frames. Its message may quote a request or a row, and so a token or a payload.
"""

import json
import logging
import sys
import traceback
from logging.handlers import WatchedFileHandler
from pathlib import Path

from hub_core.clock import rfc3339
from hub_core.errors import CannotStart


def _trace(error: BaseException | None) -> list[str]:
    lines: list[str] = []
    seen = set()
    while error and error not in seen:
        seen.add(error)
        frames = [f"{each.filename}:{each.lineno} in {each.name}" for each in traceback.extract_tb(error.__traceback__)]
        lines += [f"{type(error).__module__}.{type(error).__qualname__}", *reversed(frames)]
        error = error.__cause__ or error.__context__
    return lines


class LogFormatter(logging.Formatter):
    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        entry = {"time": rfc3339(record.created), "level": record.levelname.lower(), "logger": record.name}
        # asyncio follows its first line with the repr of a task, which holds that exception's message.
        entry["message"] = record.getMessage().partition("\n")[0]
        trace = _trace(record.exc_info[1]) if record.exc_info else []
        if self._as_json:
            return json.dumps({**entry, "process": record.process, **({"exception": trace} if trace else {})})
        return "\n  ".join([" ".join(entry.values()), *trace])


def set_up_logging(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(LogFormatter(as_json=not sys.stderr.isatty()))
    logging.basicConfig(level=level.upper(), handlers=[handler])
    # These tell of each job, step or command, at times with its arguments.
    for chatty in ("arq", "alembic", "aioftp", "fontTools", "fpdf", "urllib3"):
        logging.getLogger(chatty).setLevel(logging.WARNING)


def send_task_log_to(path: Path) -> None:
    """The file is opened anew once it has been moved, so logrotate needs no signal."""
    try:
        handler = WatchedFileHandler(path, encoding="utf-8")
    except OSError as error:
        raise CannotStart(f"STARFEED_TASK_LOG: {error}") from None
    handler.setFormatter(LogFormatter(as_json=True))
    log = logging.getLogger("starfeed.tasks")
    log.addHandler(handler)
    log.propagate = False
    log.setLevel(min(log.getEffectiveLevel(), logging.INFO))
