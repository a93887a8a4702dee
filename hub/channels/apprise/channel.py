"""Apprise's services, as a channel."""

from contextlib import AsyncExitStack
from typing import Annotated, Literal
from weakref import WeakKeyDictionary

from typing_extensions import TypedDict

from hub.channels.apprise.client import AppriseClient
from hub.channels.channel import DestinationType, Services, channel_to_people
from hub.channels.short_form import short_form
from hub_core.errors import Invalid
from hub_core.fields import MAX_URL, Shown
from hub_core.http_client.busy import BusyAddresses
from hub_core.http_client.consumer import outcome_of
from hub_core.http_client.exchange import Reply
from hub_core.messages import Envelope
from hub_core.outbox.outcome import Outcome, try_again
from hub_core.outbox.transport import LanedTransport
from hub_core.text import is_printable
from subscriptions.destinations import NewDestination

APPRISE = "apprise"
_clients: WeakKeyDictionary[AsyncExitStack, AppriseClient] = WeakKeyDictionary()


class AppriseDestination(TypedDict):
    type: Literal["apprise"]
    url: Annotated[str, Shown(description="A service's URL for Apprise, such as `slack://…` or `ntfys://…`.")]


def _client(services: Services) -> AppriseClient:
    """A hub checks URLs and sends in the same process."""
    if services.closing not in _clients:
        client = _clients[services.closing] = AppriseClient(services.settings.allow_networks)
        services.closing.push_async_callback(client.close)
    return _clients[services.closing]


async def _check(services: Services, fields: AppriseDestination, by_reader: bool) -> NewDestination:
    url = fields["url"].strip()
    if len(url) > MAX_URL or not is_printable(url):
        raise Invalid(f"must be one line of at most {MAX_URL} characters", "url")
    answer = await _client(services).ask("check", url)
    if answer.result == "invalid":
        raise Invalid(answer.words, "url")
    if answer.result != "ok":
        raise Invalid(f"could not be checked: {answer.words}", "url")
    return NewDestination(url, label=answer.words, service=answer.server)


class AppriseTransport(LanedTransport):
    def __init__(self, services: Services) -> None:
        super().__init__(APPRISE)
        self._client = _client(services)
        self._links = services.links
        self._clock = services.clock
        self._busy = BusyAddresses(services.clock)

    async def send(self, envelope: Envelope) -> Outcome:
        return await self._busy.send_unless_busy(envelope.address, lambda: self._post(envelope))

    async def _post(self, envelope: Envelope) -> Outcome:
        title, body, url = short_form(envelope.message, self._links)
        # A room's members cannot open its inbox.
        answer = await self._client.ask("send", envelope.address, title, body, envelope.message.page_url or url)
        if answer.result == "ok":
            return Outcome("sent", response=answer.words)
        if answer.result == "invalid":
            # It was good when it was added, so Apprise has changed since.
            return Outcome("failed", "refused", f"The URL {answer.words}")
        if answer.status:
            return outcome_of(Reply(answer.status, b"", answer.words, answer.retry_after), self._clock)
        return try_again(answer.result, answer.words)


CHANNEL = channel_to_people(
    APPRISE, "Chat or phone", AppriseTransport, destination=DestinationType(AppriseDestination, _check)
)
