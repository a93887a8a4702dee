"""Takes replies and bounces from the IMAP mailbox.

A mail is recorded, then deleted if the hub could use it, and only then passed. After a crash between any two of these
it is fetched again, and the record knows it for a duplicate.
"""

import asyncio
import logging
import secrets

from sqlalchemy.exc import DBAPIError

from hub.replies.imap import ImapRefusal, ImapSession, ImapTrouble
from hub.replies.intake import Intake
from hub.replies.mailbox_state import advance_mailbox, claim_mailbox, last_uid_in, release_mailbox
from hub_core.errors import Unavailable
from hub_core.run import Run
from hub_core.settings import ImapAccount

log = logging.getLogger(__name__)


async def read_mailbox(account: ImapAccount, intake: Intake, run: Run) -> None:
    lease, trouble = secrets.randbits(62), None
    if not await intake.database.write(claim_mailbox, lease):
        return
    session = ImapSession(account)
    try:
        validity = await asyncio.to_thread(session.open)
        folder = f"{account.username} {account.host}:{account.port} {account.folder} {validity}"
        await _take_new_mail(session, intake, folder, lease, run)
    except ImapTrouble as error:
        trouble = str(error)
        log.warning("The IMAP mailbox cannot be read: %s", trouble)
    finally:
        await asyncio.to_thread(session.close)
    await intake.database.write(release_mailbox, lease, trouble)


async def _take_new_mail(session: ImapSession, intake: Intake, folder: str, lease: int, run: Run) -> None:
    last_uid = await intake.database.read(last_uid_in, folder)
    refusal: ImapRefusal | None = None
    for uid in await asyncio.to_thread(session.uids_after, last_uid):
        try:
            raw = await asyncio.to_thread(session.fetch, uid)
            if raw and await _may_be_deleted(intake, raw, uid):
                await asyncio.to_thread(session.delete, uid)
        except ImapRefusal as error:
            # It is tried again next time, and holds up no later mail.
            refusal = refusal or error
        last_uid = last_uid if refusal else uid
        if not await intake.database.write(advance_mailbox, lease, folder, last_uid) or run.stopping:
            break
    if refusal:
        raise refusal


async def _may_be_deleted(intake: Intake, raw: bytes, uid: int) -> bool:
    try:
        return await intake.take_reply_or_report(raw)
    except (Unavailable, DBAPIError):
        raise
    except Exception:
        log.exception("The mail with UID %d could not be read, and stays in the mailbox", uid)
        return False
