"""django-activity-stream and django-post_office, in the site sites/django_site.py."""

import email
import email.policy
from functools import partial

from benchmarks.peers import gunicorn
from benchmarks.peers.install import Programs
from benchmarks.peers.work import FEED, READERS, Contestant, count_rows, event_requests, ingesting, reading, sending
from benchmarks.rig import Rig
from benchmarks.wire import Relay

_STREAM, _POST_OFFICE = "django-activity-stream", "django-post_office"
ON_DISK = {
    _STREAM: (
        "Every action, synced before the answer (SQLite, WAL). Feeds come from a page cache, up to a minute old.",
        "No action. It delivers nothing.",
    ),
    _POST_OFFICE: (
        "Every mail in full, with its status, which is updated after each batch of 1,000 (SQLite, WAL, synced).",
        "No queued mail. The batch under way is sent again.",
    ),
}


async def ingest(rig: Rig, programs: Programs, batch: int = 1) -> Contestant:
    port = await gunicorn.serve(rig, programs, "django_site", *gunicorn.MANY_WORKERS)
    stored = partial(count_rows, rig.folder / "django.db", "actstream_action")
    return Contestant(_STREAM, "peer", ingesting(port, event_requests("/events", batch), stored, batch))


async def feed(rig: Rig, programs: Programs) -> Contestant:
    port = await gunicorn.serve(rig, programs, "django_site", *gunicorn.MANY_WORKERS)
    await rig.request("POST", "/events", port, json=[each | {"sender": "d/1", "receivers": ["p/0"]} for each in FEED])
    return Contestant(_STREAM, "peer", reading(rig, port, "/feed/0"))


async def mail(rig: Rig, programs: Programs) -> Contestant:
    """Sends the subject, the text and the HTML of Starfeed's last mail."""
    env = {"RELAY_PORT": str(rig.relay_port), "READERS": str(READERS)}
    port = await gunicorn.serve(rig, programs, "django_site", **env)
    model = email.message_from_bytes(Relay.message, policy=email.policy.default)
    text, html = (model.get_body((kind,)).get_content() for kind in ("plain", "html"))
    headers = {name: str(model[name]) for name in ("List-Unsubscribe", "List-Unsubscribe-Post")}
    body = {"subject": str(model["Subject"]), "message": text, "html_message": html, "headers": headers}
    announce = partial(rig.request, "POST", "/announce", port, json=body)
    return Contestant(_POST_OFFICE, "peer", sending(rig.mails, READERS, announce))
