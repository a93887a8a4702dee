"""The web application: every route in one list."""

from pathlib import Path

from aiohttp import web

from hub.app import Hub
from hub.web.admin import console
from hub.web.admin import sign_in as admin_sign_in
from hub.web.aiohttp_internals import WrappingRunner
from hub.web.api import (
    bounces,
    cloudevents,
    deadlines,
    deliveries,
    destinations,
    entities,
    events,
    files,
    inbox,
    keys,
    me,
    monitoring,
    my_destinations,
    replies,
    sources,
    tasks,
    templates,
    transmittals,
    update_types,
    users,
    webhooks,
)
from hub.web.app_keys import HUB, KEYRING
from hub.web.load_shedding import LoadShedder
from hub.web.openapi import routes as api_description
from hub.web.pages import site
from hub.web.public import calendar, feeds, live, push, relay_reports, source_hooks, websub
from hub.web.widget import route as widget
from hub_core.auth.api_keys import Keyring, first_admin_key

_API = (
    *(events, update_types, cloudevents, entities, users, inbox, me, keys, deliveries, bounces, templates, webhooks),
    *(replies, destinations, my_destinations, tasks, deadlines, sources, files, transmittals, monitoring),
    api_description,
)
_PUBLIC = (push, source_hooks, relay_reports, calendar, live, widget, feeds, websub)
_PAGES = (site, admin_sign_in, console)


def make_app(hub: Hub) -> web.Application:
    app = web.Application()
    app[HUB] = hub
    app[KEYRING] = Keyring(hub.database, hub.watch, first_admin_key(hub.settings))
    app[feeds.FEED_ADDRESSES] = feeds.FeedAddresses()
    live.set_up(app)
    for module in (*_API, *_PUBLIC, *_PAGES):
        app.add_routes(module.routes)
    app.add_routes([web.static("/static", Path(__file__).parent / "static")])
    return app


def make_runner(hub: Hub) -> web.AppRunner:
    shedder = LoadShedder()
    # No access log, because feed addresses hold tokens. A key of 255 wide characters needs the longer line.
    options = {"access_log": None, "shutdown_timeout": 3, "max_line_size": 16_384, "read_bufsize": 2**16}
    runner = WrappingRunner(make_app(hub), shedder.past_the_router, **options)
    shedder.guard(runner)
    return runner
