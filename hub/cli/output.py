"""What commands print: lines or JSON on stdout, progress on stderr, and exit codes. Even --help imports this."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

UNREACHABLE = 3
UNWELL = 4

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")


def say(as_json: bool, data: Any, *lines: str) -> None:
    """Lines may hold users' text, which must not send control codes to the terminal."""
    import json

    from hub_core.text import one_line

    for line in [json.dumps(data)] if as_json else map(one_line, lines):
        click.echo(line)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Shown on a terminal only."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
