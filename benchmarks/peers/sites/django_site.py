"""The least Django site around the two apps: no middleware, no authentication, and no query that can be spared."""

import json
import logging
import os
import signal
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application

FOLDER = Path(os.environ["FOLDER"])
_SQLITE = {
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    "transaction_mode": "IMMEDIATE",
    "timeout": 60,
}
settings.configure(
    SECRET_KEY="benchmark",
    ALLOWED_HOSTS=["*"],
    ROOT_URLCONF=__name__,
    SITE_ID=1,
    INSTALLED_APPS=[
        *(f"django.contrib.{name}" for name in ("auth", "contenttypes", "sites")),
        "actstream",
        "post_office",
    ],
    DATABASES={
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": FOLDER / "django.db",
            "CONN_MAX_AGE": None,
            "OPTIONS": _SQLITE,
        }
    },
    CACHES={"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}},
    TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates"}],
    EMAIL_HOST="127.0.0.1",
    EMAIL_PORT=int(os.environ.get("RELAY_PORT", 0)),
    # Its README advises send_many and several processes, and says that threads do not help with SMTP.
    POST_OFFICE={"BATCH_SIZE": 1000, "THREADS_PER_PROCESS": 1, "LOG_LEVEL": 1},
    LOGGING={"version": 1, "handlers": {"err": {"class": "logging.StreamHandler"}}, "root": {"handlers": ["err"]}},
)
app = get_wsgi_application()
logging.disable(logging.INFO)

# ruff: noqa: E402 (models can be imported only once Django is set up)
from actstream import action, registry
from actstream.feeds import AtomObjectActivityFeed
from django.contrib.auth.models import Group, User
from django.contrib.contenttypes.models import ContentType
from django.core.mail.utils import DNS_NAME
from django.db import connection, transaction
from django.http import HttpRequest, HttpResponse
from django.urls import include, path
from django.views.decorators.cache import cache_page
from post_office import mail

# Spares it a DNS query for this machine's name.
DNS_NAME._fqdn = "localhost"
call_command("migrate", verbosity=0)
registry.register(Group)
GROUPS = Group.objects.bulk_create(Group(pk=n + 1, name=f"Entity {n}") for n in range(500))
READERS = range(int(os.environ.get("READERS", 0)))
User.objects.bulk_create(User(username=f"r{n}", email=f"reader{n}@example.org") for n in READERS)
GROUP_TYPE = ContentType.objects.get_for_model(Group).pk
connection.close()


def _entity(key: str) -> Group:
    return GROUPS[int(key.partition("/")[2])]


def post_events(request: HttpRequest) -> HttpResponse:
    body = json.loads(request.body)
    with transaction.atomic():
        for event in body if isinstance(body, list) else [body]:
            about, to = _entity(event["sender"]), _entity(event["receivers"][0])
            text = f"{event['summary']}\n\n{event['payload']}"
            action.send(about, verb=event["title"], target=to, description=text)
    return HttpResponse(status=202, headers={"Content-Length": 0})


@cache_page(60)
def read_feed(request: HttpRequest, number: int) -> HttpResponse:
    response = AtomObjectActivityFeed()(request, GROUP_TYPE, GROUPS[number].pk)
    # A feed is written in hundreds of pieces. The cache would keep them apart, and gunicorn would send each alone.
    response.content = b"".join(response)
    response["Content-Length"] = len(response.content)
    return response


def announce(request: HttpRequest) -> HttpResponse:
    """Sends at once, where a site would wait for cron or Celery."""
    # The sending processes would inherit gunicorn's handler, and outlive their pool.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    content = json.loads(request.body) | {"sender": "news@localhost"}
    addresses = User.objects.exclude(email="").values_list("email", flat=True)
    mail.send_many([content | {"recipients": [address]} for address in addresses])
    connection.close()
    mail.send_queued_mail_until_done(str(FOLDER / "post_office"), processes=os.cpu_count())
    return HttpResponse()


urlpatterns = [
    path("events", post_events),
    path("feed/<int:number>", read_feed),
    path("announce", announce),
    path("activity/", include("actstream.urls")),
]
