"""The one place where the parts are wired together."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial

from sqlalchemy.exc import DBAPIError

from feeds.cache import FeedCache
from hub.jobs import Jobs
from hub.migrations.runner import migrate
from hub.websub.pusher import Pusher
from hub.websub.verifier import Verifier
from hub.worker import Worker
from hub_core.clock import Clock
from hub_core.db.database import Database
from hub_core.db.engines import open_engine
from hub_core.db.watch import Watch
from hub_core.errors import CannotStart, Unavailable
from hub_core.links import Links
from hub_core.outbound.client import GuardedClient
from hub_core.settings import Settings
from hub_core.signing import Signer, load_signer
from hub_core.text import one_line
from mail_dispatch.dispatcher import Dispatcher
from subscriptions.event_mail import compose_event_mail
from subscriptions.feed_access import open_feed
from subscriptions.notify import EVENT_MAIL


@dataclass(frozen=True)
class Hub:
    settings: Settings
    database: Database
    watch: Watch
    links: Links
    signer: Signer
    feeds: FeedCache
    worker: Worker


@asynccontextmanager
async def open_database(settings: Settings, clock: Clock) -> AsyncIterator[Database]:
    """Migrated to the current schema."""
    try:
        database = Database(open_engine(settings), clock)
    except OSError as error:
        raise CannotStart(f"STARFEED_DATA_DIR: {error}") from None
    try:
        try:
            await database.write(migrate)
        except (Unavailable, DBAPIError) as error:
            variable = "DATABASE_URL" if settings.database_url else "STARFEED_DATA_DIR"
            cause = error.cause if isinstance(error, Unavailable) else one_line(str(error.orig))
            raise CannotStart(f"{variable}: the database cannot be opened: {cause}") from None
        yield database
    finally:
        await database.close()


@asynccontextmanager
async def open_hub(settings: Settings, clock: Clock | None = None) -> AsyncIterator[Hub]:
    async with AsyncExitStack() as stack:
        database = await stack.enter_async_context(open_database(settings, clock or Clock()))
        signer = await database.write(load_signer)
        links = Links(settings.public_url)
        watch = Watch(database)
        stack.callback(watch.close)

        jobs = Jobs(settings.redis_url)
        stack.push_async_callback(jobs.close)
        await jobs.check()
        database.wake = jobs.wake

        client = GuardedClient(settings.hub_allow_networks)
        stack.push_async_callback(client.close)
        mail = Dispatcher(settings, database.clock, signer, {EVENT_MAIL: partial(compose_event_mail, links, signer)})
        stack.push_async_callback(mail.close)

        pusher, verifier = Pusher(client, links, signer), Verifier(client, links, signer)
        worker = Worker(settings, database, watch, jobs, mail, pusher, verifier)
        yield Hub(
            settings, database, watch, links, signer, FeedCache(database, watch, links, signer, open_feed), worker
        )
