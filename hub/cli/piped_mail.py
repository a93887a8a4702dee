"""Commands to which a mail server pipes bounces, complaints and replies."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from hub.cli.output import json_option, say

if TYPE_CHECKING:
    from starfeed import Client

# Of sysexits.h. On any other failure a mail server gives the message up.
_EX_TEMPFAIL = 75
# More than the hub reads: what follows the returned mail's headers is of no use.
_REPORT_BYTES = 2**20


@click.command()
@json_option
def bounce(as_json: bool) -> None:
    """Hand the bounce or complaint on stdin to the hub. Exits with 75 if it should be piped in again later."""
    _pipe_in(lambda hub, message: hub.report_bounce(message), as_json)


@click.command()
@json_option
def reply(as_json: bool) -> None:
    """Hand the reader's reply on stdin to the hub. Exits with 75 if it should be piped in again later."""
    _pipe_in(lambda hub, message: hub.report_reply(message), as_json)


def _pipe_in(hand_over: Callable[["Client", bytes], Any], as_json: bool) -> None:
    try:
        from hub.cli.running_hub import running_hub

        message = sys.stdin.buffer.read(_REPORT_BYTES)
        # A mail server may count a pipe that closes early as a failure.
        while sys.stdin.buffer.read(_REPORT_BYTES):
            pass
        with running_hub() as hub:
            answer = hand_over(hub, message)
    except Exception as error:
        # The hub takes any message, so the trouble is never the message's own.
        click.echo(f"Error: {error}", err=True)
        raise SystemExit(_EX_TEMPFAIL) from None
    say(as_json, answer, f"{answer['result']}: {answer['detail']}")
