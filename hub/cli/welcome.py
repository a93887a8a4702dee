"""What `serve` prints as it starts: where things are, and lines to try. It never prints the key itself."""

import json
from shlex import quote
from typing import Any

from hub_core.settings import Settings

_SAMPLE = "project/hello"


def mail_notice(settings: Settings) -> str:
    if settings.relay:
        return f"Mail goes through {settings.relay.host}:{settings.relay.port}."
    return f"SMTP_URL is not set, so mail is saved to the Maildir {settings.maildir.resolve()}"


def welcome(settings: Settings, with_worker: bool) -> str:
    base = settings.public_url
    key = "$STARFEED_API_KEY" if settings.api_key else f"$(cat {quote(str(settings.key_file.resolve()))})"

    def curl(path: str, body: Any) -> str:
        return f'  curl {base}/api/v1/{path} -H "Authorization: Bearer {key}" -d {quote(json.dumps(body))}'

    lines = [f"Starfeed is running at {base}", mail_notice(settings)]
    if not with_worker and not settings.redis_url:
        lines.append("With no worker and no REDIS_URL, nothing is delivered until `starfeed worker --once` runs.")
    user = {"id": "sample", "name": "Sample Reader", "email": "sample@example.org", "stars": [_SAMPLE]}
    event = {"sender": {"key": _SAMPLE, "visibility": "public"}, "title": "Hello, world"}
    lines += ["", "Add a user who has starred a project:", curl("users", [user])]
    lines += ["Post an event:", curl("events", event)]
    lines += ["Read the feed:", f"  curl {base}/subscribe/{_SAMPLE}", ""]
    return "\n".join(lines)
