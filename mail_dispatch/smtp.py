"""A pool of connections to the relay."""

import asyncio
import ssl
from contextlib import suppress
from functools import cached_property

from aiosmtplib import SMTP, SMTPException, SMTPResponse, SMTPResponseException

from hub_core.outbox.outcome import Outcome, Retry, reply_text, try_again
from hub_core.settings import Relay
from mail_dispatch.replies import CONNECTION_LOST, RELAY_TROUBLE, RELAY_UNREACHABLE, refusal

_TIMEOUT_SECONDS = 30
# Giving up on the answer to the message itself risks sending it twice.
_DATA_TIMEOUT_SECONDS = 120
_CLOSING = 421


class SmtpPool:
    """Opens one connection for each send that overlaps, and keeps it for the next."""

    def __init__(self, relay: Relay, sender: str) -> None:
        self._relay = relay
        self._from = f"FROM:<{sender}>".encode()
        self._idle: list[SMTP] = []

    async def send(self, recipient: str, message: bytes) -> Outcome:
        if self._idle:
            # Relays hang up on idle connections, and that is no attempt at this mail.
            with suppress(SMTPException, OSError):
                return await self._send_on(self._idle.pop(), recipient, message, is_reused=True)
            # The others have been idle for longer, and each could cost a timeout if a firewall has forgotten it.
            while self._idle:
                self._idle.pop().close()
        try:
            return await self._send_on(await self._connect(), recipient, message, is_reused=False)
        except (SMTPException, OSError) as error:
            return _turned_away(error)

    async def check(self) -> Outcome | None:
        """Connect and log in. Answers the trouble, if there is any."""
        try:
            self._idle.append(await self._connect())
        except (SMTPException, OSError) as error:
            return _turned_away(error)
        return None

    async def close(self) -> None:
        idle, self._idle = self._idle, []
        await asyncio.gather(*(connection.quit(timeout=1) for connection in idle), return_exceptions=True)
        for connection in idle:
            connection.close()

    @cached_property
    def _tls_context(self) -> ssl.SSLContext:
        return ssl.create_default_context()

    async def _connect(self) -> SMTP:
        relay = self._relay
        connection = SMTP(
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
        return connection

    async def _send_on(self, connection: SMTP, recipient: str, message: bytes, *, is_reused: bool) -> Outcome:
        """Raises only while it is certain that the relay has not taken the mail."""
        is_clean = False
        try:
            outcome = await self._offer(connection, recipient, is_reused) or await _transmit(connection, message)
            # The relay's trouble may be with this session alone, as when it limits the mails in one.
            is_clean = outcome.state == "sent" or (outcome.reason != RELAY_TROUBLE and await _reset(connection))
            return outcome
        finally:
            if is_clean:
                self._idle.append(connection)
            else:
                connection.close()

    async def _offer(self, connection: SMTP, recipient: str, is_reused: bool) -> Outcome | None:
        # Raw commands, because the addresses were checked when stored and sendmail() parses each twice more.
        options = () if recipient.isascii() and self._from.isascii() else (b"SMTPUTF8",)
        if options and not connection.supports_extension("smtputf8"):
            return Outcome("failed", "rejected", "The relay does not offer SMTPUTF8, which this address needs")
        reply = await connection.execute_command(b"MAIL", self._from, *options)
        if is_reused and reply.code == _CLOSING:
            raise SMTPResponseException(reply.code, reply.message)
        if not _accepts(reply):
            return refusal("sender", reply.code, reply.message)
        reply = await connection.execute_command(b"RCPT", f"TO:<{recipient}>".encode())
        return None if _accepts(reply) else refusal("recipient", reply.code, reply.message)


def _turned_away(error: Exception) -> Outcome:
    if isinstance(error, SMTPResponseException):
        return refusal("sender", error.code, error.message)
    return try_again(RELAY_UNREACHABLE, str(error), Retry.ENDLESS)


def _accepts(reply: SMTPResponse) -> bool:
    return 200 <= reply.code < 300


async def _transmit(connection: SMTP, message: bytes) -> Outcome:
    try:
        reply = await connection.data(message, timeout=_DATA_TIMEOUT_SECONDS)
    except SMTPResponseException as error:
        return refusal("data", error.code, error.message)
    except (SMTPException, OSError) as error:
        return try_again(CONNECTION_LOST, str(error))
    return Outcome("sent", response=reply_text(f"{reply.code} {reply.message}"))


async def _reset(connection: SMTP) -> bool:
    with suppress(SMTPException, OSError):
        return _accepts(await connection.rset())
    return False
