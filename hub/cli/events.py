"""Commands that post and follow events, through a running hub's API."""

import json
import time
from collections.abc import Iterator
from itertools import takewhile
from typing import IO, TYPE_CHECKING, Any

import click

from hub.cli.output import json_option, say

if TYPE_CHECKING:
    from starfeed import Client, FeedItem

_POLL_SECONDS = 0.5


@click.command()
@click.argument("sender", required=False)
@click.argument("title", required=False)
@click.option("--to", "receivers", multiple=True, metavar="KEY", help="A receiver. May be repeated.")
@click.option("--type", "update_type", help="The update type.")
@click.option("--id", help="Your id for the event, which makes a repeat harmless.")
@click.option("--actor")
@click.option("--url")
@click.option("--summary")
@click.option("--payload")
@click.option("--at", "publish_at", metavar="TIME", help="Hold the event back until then.")
@click.option("--direct", is_flag=True, help="For the receivers alone.")
@click.option("--anonymous", is_flag=True, help="Hide the actor.")
@click.option("--silent", is_flag=True, help="Mail no one.")
@click.option("--file", type=click.File(encoding="utf-8-sig"), help="Events as JSON, one a line; - is stdin.")
@json_option
def publish(file: IO[str] | None, as_json: bool, **fields: Any) -> None:
    """Post an event, or a file of them."""
    from hub.cli.connection import running_hub

    event: Any = {name: value for name, value in fields.items() if value}
    if bool(event) == bool(file) or not (file or fields["sender"]):
        raise click.UsageError("Give either a SENDER, or --file and nothing else.")
    with running_hub() as hub:
        for receipt in hub.add_many(list(_events_in(file))) if file else [hub.add_to_feed(**event)]:
            say(as_json, receipt, receipt["id"] + (" (duplicate)" if receipt["duplicate"] else ""))


@click.command()
@click.argument("key")
@click.option("-n", "--lines", type=click.IntRange(0), default=10, show_default=True, help="Items to show first.")
@click.option("--follow/--no-follow", default=True, help="Go on showing new items, or exit.")
@json_option
def tail(key: str, lines: int, follow: bool, as_json: bool) -> None:
    """Show an entity's latest items, and new ones as they come."""
    from hub.cli.connection import running_hub

    with running_hub(retries=5 if follow else 2) as hub:
        latest = list(hub.retrieve_feed(key, limit=max(lines, 1)))
        _show(latest[:lines], as_json)
        for new in _arrivals(hub, key, latest[0] if latest else None) if follow else ():
            _show(new, as_json)


@click.command()
@click.argument("event")
@click.argument("user")
@json_option
def why(event: str, user: str, as_json: bool) -> None:
    """Say why a user got mail about an event, or did not."""
    from hub.cli.connection import running_hub

    with running_hub() as hub:
        answer = hub.call("GET", "/why", event=event, user=user)
    say(as_json, answer, ": ".join(filter(None, (answer["state"], answer["reason"]))), answer["detail"])


def _events_in(file: IO[str]) -> Iterator[Any]:
    number = 0
    try:
        for number, line in enumerate(file, 1):
            if line.strip():
                if not isinstance(event := json.loads(line), dict):
                    raise click.ClickException(f"line {number}: must be one JSON object")
                yield event
    except UnicodeDecodeError:
        raise click.ClickException(f"{file.name} is not UTF-8") from None
    except json.JSONDecodeError as error:
        raise click.ClickException(f"line {number}: is not JSON: {error.msg}") from None


def _arrivals(hub: "Client", key: str, newest: "FeedItem | None") -> Iterator[list["FeedItem"]]:
    def is_new(item: "FeedItem") -> bool:
        # The time bounds the search when the newest item has been retracted.
        return newest is None or (item["event"] != newest["event"] and item["created"] >= newest["created"])

    while True:
        time.sleep(_POLL_SECONDS)
        if items := list(takewhile(is_new, hub.retrieve_feed(key))):
            yield items
            newest = items[0]


def _show(newest_first: list["FeedItem"], as_json: bool) -> None:
    for item in reversed(newest_first):
        say(as_json, item, f"{item['created']}  {item['event']}  {item['sender']}  {item['title']}")
