"""Puts a bounce or a complaint on the record of the mail that it is about, and suppresses the address if need be."""

from typing import Literal

from sqlalchemy import select
from typing_extensions import TypedDict

from hub_core.addresses import comparable
from hub_core.auth.signing import Signer
from hub_core.db.transaction import Row, Tx
from hub_core.entities.catalog import addresses_of
from hub_core.outbox.deliveries import MAIL, MUST_ARRIVE, deliveries, items_of
from hub_core.outbox.outcome import Outcome, reply_text
from mail_dispatch.bounces.mail_ids import claimed_delivery, was_sent
from mail_dispatch.bounces.reading import Report
from mail_dispatch.dead_addresses import is_dead_address, status_of
from mail_dispatch.relay.bounce_runs import BOUNCE, RELAY_BOUNCED, blame_relay
from mail_dispatch.secrecy import codes_only
from mail_dispatch.smtp.errors import BAD_ADDRESS
from mail_dispatch.suppression import suppress_addresses

BOUNCED = "bounced"
COMPLAINED = "complained"
_SEVERITY = {BOUNCED: 1, BAD_ADDRESS: 2, COMPLAINED: 3}
# Others, such as not-spam and DMARC's auth-failure, are no reader's wish to be left alone.
_COMPLAINTS = ("abuse", "fraud", "opt-out")

Result = Literal["suppressed", "recorded", "duplicate", "ignored"]


class Handling(TypedDict):
    result: Result
    reason: str
    detail: str
    delivery: str | None
    address: str | None


class _Ignored(Exception):
    def __init__(self, reason: str, detail: str) -> None:
        self.reason, self.detail = reason, detail


def record_report(tx: Tx, signer: Signer, sender: str, report: Report | None) -> Handling:
    row, address = None, None

    def handling(result: Result, reason: str, detail: str) -> Handling:
        delivery = str(row.id) if row else None
        return Handling(result=result, reason=reason, detail=detail, delivery=delivery, address=address)

    try:
        if report is None:
            raise _Ignored("not_a_report", "The message is neither a bounce nor an ARF report.")
        row, address = _mail_of(tx, signer, report)
        outcome = _complaint(report.feedback_type) if report.feedback_type else _bounce(report, address, row)
    except _Ignored as ignored:
        return handling("ignored", ignored.reason, ignored.detail)
    assert outcome.reason
    # The fingerprints outlast a retry, which clears the reason.
    seen = (row.data or {}).get("reports", [])
    if report.fingerprint in seen or _SEVERITY.get(row.reason, 0) >= _SEVERITY[outcome.reason]:
        return handling("duplicate", outcome.reason, "The record of this mail has taken such a report already.")
    _rewrite(tx, row, address, outcome, [*seen, report.fingerprint])
    if outcome.reason != COMPLAINED and blame_relay(tx, row, sender):
        return handling(
            "recorded", RELAY_BOUNCED, f"This is the relay's trouble, so the mail waits. {outcome.response}"
        )
    if outcome.reason == BOUNCED:
        return handling("recorded", BOUNCED, f"{address} is not called dead, so it stays in use. {outcome.response}")
    suppress_addresses(tx, {address: outcome.response})
    return handling("suppressed", outcome.reason, f"{address} gets no more mail. {outcome.response}")


def _mail_of(tx: Tx, signer: Signer, report: Report) -> tuple[Row, str]:
    for id in report.mail_ids:
        if row := tx.row(select(deliveries).filter_by(id=claimed_delivery(signer, id), channel=MAIL)):
            # Until the worker has recorded the send, the row may hold an address that the user has since replaced.
            for address in filter(None, (row.destination, *addresses_of(tx, [row.user_id]))):
                if was_sent(signer, id, row.id, address):
                    return row, address
    raise _Ignored("unknown_mail", "The report does not quote the id of a mail that is on this hub's record.")


def _complaint(feedback_type: str) -> Outcome:
    if feedback_type not in _COMPLAINTS:
        raise _Ignored("not_a_complaint", f"Feedback of the type {feedback_type} is not a reader's complaint.")
    return Outcome("sent", COMPLAINED, f"Complaint: {feedback_type}")


def _bounce(report: Report, address: str, mail: Row) -> Outcome:
    named = [each for each in report.recipients if comparable(address) in each.addresses]
    if not named:
        raise _Ignored("other_recipient", f"The mail went to {address}, and the report is about another address.")
    failed = next((each for each in named if each.action == "failed"), None)
    if failed is None:
        raise _Ignored("not_a_failure", f"The report's action is “{named[0].action}”, and not “failed”.")
    is_dead = is_dead_address(failed.status, failed.diagnostic)
    said = failed.diagnostic if failed.status in failed.diagnostic else f"{failed.status} {failed.diagnostic}"
    if mail.kind in MUST_ARRIVE:
        said = codes_only(status_of(failed.status, failed.diagnostic))
    return Outcome("failed", BAD_ADDRESS if is_dead else BOUNCED, reply_text(BOUNCE + said))


def _rewrite(tx: Tx, row: Row, address: str, outcome: Outcome, seen: list[str]) -> None:
    ending = {
        "state": outcome.state,
        "reason": outcome.reason,
        "last_response": outcome.response,
        "destination": address,
        # A report can outrun the worker's record of the send. Ending the lease keeps that from overwriting this.
        "attempts": row.attempts + (row.lease is not None),
        "lease": None,
        "due_at": None,
        "updated_at": tx.now,
    }
    tx.execute(deliveries.update().filter_by(id=row.id).values(**ending, data=(row.data or {}) | {"reports": seen}))
    tx.execute(deliveries.update().where(items_of(row.id)).values(**ending))
