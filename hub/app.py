"""The one place where the parts are wired together."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from sqlalchemy.exc import DBAPIError

from feeds.cache import FeedCache
from feeds.rendering import Renderer
from hub.channels.channel import Services
from hub.channels.destination_tests import DESTINATION_TEST, compose_tests
from hub.channels.registry import CHANNELS
from hub.deadlines.reminders import DEADLINE_MAIL, deadline_messages
from hub.entry_points import load_reminder_kinds, load_task_types
from hub.events.transactional_mail import compose_transactional_mail
from hub.managers import TASK_MAIL
from hub.migrations.runner import is_up_to_date, migrate
from hub.reminders.kind import ReminderKinds
from hub.reminders.sending import REMINDER_MAIL, reminder_messages
from hub.replies.intake import Intake
from hub.sources.feeds.parser_pool import Parsers
from hub.sources.feeds.poller import Poller
from hub.sources.feeds.source_type import feed_source_type
from hub.sources.feeds.websub_requests import subscription_task_type
from hub.sources.folders.source_types import folder_source_types
from hub.sources.git.source_type import git_source_type
from hub.sources.polling import poll_task_types
from hub.sources.source_type import SourceTypes
from hub.tasks.built_in import BUILT_IN_TYPES
from hub.tasks.messages import task_messages
from hub.transmittals.issuing import transmittal_task
from hub.transmittals.mail import TransmittalWriter
from hub.transmittals.tables import TRANSMITTAL
from hub.websub.fetcher import Fetcher
from hub.websub.verifier import Verifier
from hub.worker.job_queue import Jobs
from hub.worker.jobs import Worker
from hub_core.auth.signing import Signer, load_signer
from hub_core.branding import brand_token
from hub_core.clock import Clock
from hub_core.db.database import Database
from hub_core.db.disk import DiskCheck
from hub_core.db.engines import open_engine
from hub_core.db.watch import Watch
from hub_core.errors import CannotStart, Unavailable
from hub_core.http_client.client import GuardedClient
from hub_core.i18n.registry import configure_languages
from hub_core.job_names import FETCH_TOPICS, RUN_TASKS, VERIFY
from hub_core.links import Links
from hub_core.outbox.consumer import Consumer
from hub_core.outbox.deliveries import DIGEST, SIGN_IN_MAIL, TRANSACTIONAL
from hub_core.scheduler.runner import TaskRunner
from hub_core.scheduler.task_type import TaskTypes
from hub_core.settings import Settings
from hub_core.text import one_line
from subscriptions.inbox.feed_access import open_feeds
from subscriptions.inbox.task_items import WordTaskItems
from subscriptions.notifications.digests.composer import compose_digests
from subscriptions.notifications.enqueue import EVENT_MAIL
from subscriptions.notifications.event_messages import compose_event_mail
from subscriptions.notifications.notifier import Composer
from subscriptions.notifications.personal import BuildMessages, personal_composer, word_task_items
from subscriptions.notifications.sign_in_mail import compose_sign_in_mail


@dataclass(frozen=True)
class Hub:
    settings: Settings
    database: Database
    disk: DiskCheck
    watch: Watch
    links: Links
    signer: Signer
    channel_services: Services
    feeds: FeedCache
    reminder_kinds: ReminderKinds
    word_task_items: WordTaskItems
    source_types: SourceTypes
    feed_parsers: Parsers
    task_types: TaskTypes
    intake: Intake
    worker: Worker


@asynccontextmanager
async def open_database(settings: Settings, clock: Clock) -> AsyncIterator[Database]:
    """Migrated to the current schema."""
    configure_languages(settings.locale, settings.catalogues)
    try:
        database = Database(open_engine(settings), clock)
    except OSError as error:
        raise CannotStart(f"STARFEED_DATA_DIR: {error}") from None
    try:
        try:
            if not await database.read(is_up_to_date):
                await database.migrate(migrate)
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
        links = Links(settings.public_url, partial(brand_token, signer))
        watch = Watch(database)
        stack.push_async_callback(watch.close)

        jobs = Jobs(settings.redis_url, verify_tls=settings.redis_verify_tls)
        stack.push_async_callback(jobs.close)
        await jobs.check()
        database.wake = jobs.wake

        client = GuardedClient(settings.hub_allow_networks)
        stack.push_async_callback(client.close)
        trusted_client = GuardedClient(settings.allow_networks)
        stack.push_async_callback(trusted_client.close)

        feed_parsers = Parsers()
        stack.push_async_callback(feed_parsers.close)

        reminder_kinds = load_reminder_kinds()
        transmittals = TransmittalWriter(settings, database, links, signer)
        builders = _personal_builders(links, reminder_kinds)
        composers = _composers(database, links, signer, builders | {TRANSMITTAL: transmittals.mail})
        services = Services(settings, database.clock, links, signer, client, trusted_client, composers, stack)

        sources = [
            git_source_type(links),
            feed_source_type(Poller(trusted_client, feed_parsers, links, database.clock)),
            *folder_source_types(settings, database, links),
        ]
        source_types = {each.name: each for each in sources}
        own_task_types = [
            *BUILT_IN_TYPES,
            *poll_task_types(source_types),
            subscription_task_type(client, trusted_client, links),
            transmittal_task(settings),
        ]
        task_types = load_task_types(own_task_types, reminder_kinds.values())

        consumers: dict[str, Consumer[Any]] = {
            VERIFY: Verifier(client, database.clock, links, signer),
            FETCH_TOPICS: Fetcher(client, database.clock, links, settings.hub_topics),
            **{channel.job: channel.open(services) for channel in CHANNELS.values()},
            RUN_TASKS: TaskRunner(database, task_types),
        }
        intake = Intake(database, signer, links, settings.mail_from.address)
        yield Hub(
            settings=settings,
            database=database,
            disk=DiskCheck(database, None if settings.database_url else settings.data_dir),
            watch=watch,
            links=links,
            signer=signer,
            channel_services=services,
            feeds=FeedCache(database, watch, Renderer(links, signer, open_feeds)),
            reminder_kinds=reminder_kinds,
            word_task_items=partial(word_task_items, builders | {TRANSMITTAL: transmittals.inbox_items}),
            source_types=source_types,
            feed_parsers=feed_parsers,
            task_types=task_types,
            intake=intake,
            worker=Worker(settings, database, watch, jobs, consumers, reminder_kinds, intake),
        )


def _personal_builders(links: Links, reminder_kinds: ReminderKinds) -> dict[str, BuildMessages]:
    """Each judges and words both its kind's mail and its inbox items."""
    return {
        TASK_MAIL: partial(task_messages, links),
        DEADLINE_MAIL: deadline_messages,
        REMINDER_MAIL: partial(reminder_messages, reminder_kinds),
    }


def _composers(
    database: Database, links: Links, signer: Signer, personal: dict[str, BuildMessages]
) -> dict[str, Composer]:
    """One for each kind of notification."""
    return {
        EVENT_MAIL: partial(compose_event_mail, links, signer),
        DIGEST: partial(compose_digests, links, signer),
        DESTINATION_TEST: partial(compose_tests, links),
        SIGN_IN_MAIL: partial(compose_sign_in_mail, links, signer),
        TRANSACTIONAL: partial(compose_transactional_mail, database, links),
        **{kind: personal_composer(links, signer, build_messages) for kind, build_messages in personal.items()},
    }
