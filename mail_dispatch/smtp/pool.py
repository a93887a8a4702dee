"""A pool of connections to the relay."""

import asyncio
import re
import ssl
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from aiosmtplib import SMTPException, SMTPResponseException

from hub_core.clock import Clock
from hub_core.outbox.deliveries import RELAY_TROUBLE, RELAY_UNREACHABLE
from hub_core.outbox.outcome import Outcome, Retry, reply_text, try_again
from hub_core.settings import Relay
from mail_dispatch.smtp.connection_limit import ConnectionLimit
from mail_dispatch.smtp.ehlo import NamedClient
from mail_dispatch.smtp.errors import CONNECTION_LOST, REJECTED, Stage, is_crowded, refusal
from mail_dispatch.smtp.protocol import Reply, SmtpProtocol

_TIMEOUT_SECONDS = 30
# Giving up on the answer to the message itself risks sending it twice.
_DATA_TIMEOUT_SECONDS = 120
_SLOWEST_BYTES_A_SECOND = 20_000
_SEND_DATA, _CLOSING = 354, 421
# A pattern finds it sooner than `bytes.replace` does.
_LEADING_DOT = re.compile(rb"\n\.")
_STAGES: tuple[Stage, ...] = ("sender", "recipient", "data")


class SmtpPool:
    """Opens one connection for each send that overlaps, and keeps it for the next."""

    def __init__(self, relay: Relay, sender: str, ehlo_name: str | None = None, clock: Clock | None = None) -> None:
        self._relay = relay
        self._sender = sender
        self._ehlo_name = ehlo_name
        self._idle: list[SmtpProtocol] = []
        self._limit = ConnectionLimit(clock or Clock())

    async def send(self, recipient: str, message: bytes) -> Outcome:
        await self._limit.acquire()
        try:
            outcome = await self._send(recipient, message)
        finally:
            self._limit.release()
        others = self._limit.in_use + len(self._idle)
        if outcome.reason == RELAY_TROUBLE and others and is_crowded(outcome.response or ""):
            self._limit.shrink_to(others)
            # Back through the queue, so that the next try keeps to the quota too.
            return Outcome("queued", RELAY_TROUBLE, outcome.response, delay=0, may_quote=outcome.may_quote)
        return outcome

    async def _send(self, recipient: str, message: bytes) -> Outcome:
        if self._idle:
            # Relays hang up on idle connections, and that is no attempt at this mail.
            with suppress(OSError):
                return await self._send_on(self._idle.pop(), recipient, message, is_reused=True)
            # The others have been idle for longer, and each could cost a timeout if a firewall has forgotten it.
            while self._idle:
                self._idle.pop().close()
        try:
            return await self._send_on(await self._connect(), recipient, message, is_reused=False)
        except (SMTPException, OSError) as error:
            return _turned_away(error)

    async def check(self, recipient: str) -> Outcome | None:
        """Connect, log in and name the sender and a recipient, but send nothing. Answers the trouble, if any."""
        try:
            self._idle.append(session := await self._connect())
            return await self._offer(session, recipient, is_reused=False, with_data=False)
        except (SMTPException, OSError) as error:
            return _turned_away(error)
        finally:
            await self.close()

    async def close(self) -> None:
        idle, self._idle = self._idle, []
        await asyncio.gather(*(session.ask(b"QUIT\r\n", 1, seconds=1) for session in idle), return_exceptions=True)
        for session in idle:
            session.close()

    @cached_property
    def _tls_context(self) -> ssl.SSLContext:
        return ssl.create_default_context()

    async def _connect(self) -> SmtpProtocol:
        relay = self._relay
        connection = NamedClient(
            local_hostname=self._ehlo_name,
            hostname=relay.host,
            port=relay.port,
            username=relay.username,
            password=relay.password,
            use_tls=relay.implicit_tls,
            start_tls=relay.starttls,
            tls_context=self._tls_context,
            timeout=_TIMEOUT_SECONDS,
        )
        await connection.connect()
        if connection.is_ehlo_or_helo_needed:
            try:
                await connection.ehlo()
            except BaseException:
                connection.close()
                raise
        return SmtpProtocol(connection)

    async def _send_on(self, session: SmtpProtocol, recipient: str, message: bytes, *, is_reused: bool) -> Outcome:
        """Raises only while it is certain that the relay has not taken the mail."""
        is_clean = False
        try:
            outcome = await self._offer(session, recipient, is_reused) or await _transmit(session, message)
            # The relay's trouble may be with this session alone, as when it limits the mails in one.
            is_clean = outcome.state == "sent" or (outcome.reason != RELAY_TROUBLE and await _reset(session))
            return outcome
        finally:
            if is_clean:
                self._idle.append(session)
            else:
                session.close()

    async def _offer(
        self, session: SmtpProtocol, recipient: str, is_reused: bool, with_data: bool = True
    ) -> Outcome | None:
        """None once the relay waits for the message. The addresses were checked when they were stored."""
        option = "" if recipient.isascii() and self._sender.isascii() else " SMTPUTF8"
        if option and "smtputf8" not in session.extensions:
            if not self._sender.isascii():
                return try_again(
                    RELAY_TROUBLE, "The relay does not offer SMTPUTF8, which the sender needs", Retry.ENDLESS
                )
            return Outcome("failed", REJECTED, "The relay does not offer SMTPUTF8, which this address needs")
        commands = [f"MAIL FROM:<{self._sender}>{option}\r\n", f"RCPT TO:<{recipient}>\r\n"]
        if with_data:
            commands.append("DATA\r\n")
        if "pipelining" in session.extensions:
            replies = await session.ask("".join(commands).encode(), len(commands), _TIMEOUT_SECONDS)
        else:
            replies = []
            for command in commands:
                if not replies or _accepts(replies[-1]):
                    replies += await session.ask(command.encode(), 1, _TIMEOUT_SECONDS)
        if is_reused and replies[0].code == _CLOSING:
            raise ConnectionError(replies[0].message)
        for stage, reply in zip(_STAGES, replies, strict=False):
            if not (reply.code == _SEND_DATA if stage == "data" else _accepts(reply)):
                if replies[-1].code == _SEND_DATA:
                    # RFC 2920, section 3.1: a relay may accept DATA with no recipient, and would take RSET for text.
                    session.close()
                return refusal(stage, *reply)
        return None


def _turned_away(error: Exception) -> Outcome:
    if isinstance(error, SMTPResponseException):
        return refusal("sender", error.code, error.message)
    return try_again(RELAY_UNREACHABLE, str(error), Retry.ENDLESS)


def _accepts(reply: Reply) -> bool:
    return 200 <= reply.code < 300


async def _transmit(session: SmtpProtocol, message: bytes) -> Outcome:
    """The message's lines end in CRLF."""
    stuffed = _LEADING_DOT.sub(b"\n..", message) + b".\r\n"
    try:
        [reply] = await session.ask(stuffed, 1, _DATA_TIMEOUT_SECONDS + len(message) / _SLOWEST_BYTES_A_SECOND)
    except OSError as error:
        return try_again(CONNECTION_LOST, str(error))
    if not _accepts(reply):
        return replace(refusal("data", *reply), may_quote=True)
    return Outcome("sent", response=reply_text(f"{reply.code} {reply.message}"), may_quote=True)


async def _reset(session: SmtpProtocol) -> bool:
    with suppress(OSError):
        return _accepts((await session.ask(b"RSET\r\n", 1, _TIMEOUT_SECONDS))[0])
    return False
