"""The IMAP mailbox, on a real Dovecot."""

import asyncio
import logging
import secrets
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from hub.replies import mailbox
from hub.replies.imap import ImapSession, ImapTrouble
from hub.replies.intake import Intake
from hub.replies.mailbox_state import LEASE_SECONDS, POLL_SECONDS, RETRY_SECONDS
from hub_core.errors import Unavailable
from hub_core.outbox.pause import pause_after_restore
from hub_core.run import Run
from tests.support.client import KEY
from tests.support.dovecot import PASSWORD, Account, Dovecot, why_unavailable
from tests.support.replies import answer_to
from tests.support.waiting import until


@pytest.fixture(scope="module")
async def dovecot():
    if reason := why_unavailable():
        pytest.skip(reason)
    # Only its owner can enter pytest's folder, and the paths of Dovecot's sockets must be short.
    with TemporaryDirectory(prefix="dovecot-", dir="/tmp") as folder:
        server = Dovecot(Path(folder))
        try:
            await until(server.is_ready)
            yield server
        finally:
            server.stop()


@pytest.fixture
async def account(dovecot, hub, mail):
    account = Account(dovecot, secrets.token_hex(6))
    await hub.start(STARFEED_IMAP_URL=account.url())
    return account


@pytest.fixture
def fetched(monkeypatch):
    uids, fetch = [], ImapSession.fetch
    monkeypatch.setattr(ImapSession, "fetch", lambda session, uid: uids.append(uid) or fetch(session, uid))
    return uids


def look(hub):
    return mailbox.read_mailbox(hub.parts.settings.imap, hub.parts.intake, Run())


async def test_what_is_used_goes_and_the_rest_stays_unread_and_is_fetched_once(
    hub, mail, account, report, texts, fetched
):
    attached = b"Content-Disposition: attachment\n\nx\n--b--\n"
    head = (
        f"From: {mail.to}\nTo: {mail.message['Reply-To']}\nSubject: File\nContent-Type: multipart/mixed; boundary=b\n"
    )
    account.deliver(b"Subject: Binned\n\nx", flags=r"\Deleted")
    account.deliver(
        b"Subject: Hello\n\nIs anyone there?",
        answer_to(mail, Subject="Away", Auto_Submitted="auto-replied"),
        head.encode() + b"\n--b\n\nHere it is.\n--b\n" + attached,
        report("postfix", mail),
    )
    # A person has looked at it first.
    account.deliver(answer_to(mail), flags=r"\Seen")
    await hub.work()
    assert sorted(texts()) == ["Friday suits me.", "Here it is."]
    assert [each["address"] for each in await hub.items("/suppressions")] == [mail.to]
    assert account.mails() == [("Binned", ["Deleted"]), ("Hello", []), ("Away", []), ("File", [])]
    await hub.start()
    account.deliver(b"Subject: Last\n\nx")
    for _ in range(2):
        await hub.work(POLL_SECONDS)
    assert fetched == [1, 2, 3, 4, 5, 6, 7]


@pytest.mark.parametrize("kind", ["image/jpeg", "application/pdf", "text/csv", "message/rfc822"])
async def test_a_reply_with_a_file_in_its_midst_stays(hub, mail, account, texts, kind):
    """Apple's mail programs send photos and documents so."""
    account.deliver(
        f"From: {mail.to}\nTo: {mail.message['Reply-To']}\nSubject: File\nContent-Type: multipart/mixed; boundary=b\n\n"
        f"--b\n\nHere it is.\n--b\nContent-Type: {kind}\nContent-Disposition: inline\n\nx\n--b--\n".encode()
    )
    await hub.work()
    assert (texts(), account.mails()) == (["Here it is."], [("File", [])])


@pytest.mark.parametrize(
    ("owner", "step"), [(Intake, "_record"), (ImapSession, "delete"), (mailbox, "advance_mailbox")]
)
async def test_a_crash_before_any_step_loses_and_doubles_nothing(hub, mail, account, texts, monkeypatch, owner, step):
    def crash(*_):
        raise Unavailable("gone")

    account.deliver(answer_to(mail, "One."), answer_to(mail, "Two."))
    with monkeypatch.context() as patch:
        patch.setattr(owner, step, crash)
        with pytest.raises(Unavailable):
            await look(hub)
    await hub.work(LEASE_SECONDS)
    assert (sorted(texts()), account.mails()) == (["One.", "Two."], [])


async def test_one_worker_reads_at_a_time(hub, mail, account, fetched):
    account.deliver(*(answer_to(mail) for _ in range(3)))
    await asyncio.gather(look(hub), look(hub))
    assert fetched == [1, 2, 3]


async def test_a_worker_that_outstays_its_lease_doubles_nothing(hub, mail, account, texts, monkeypatch):
    take = Intake.take_reply_or_report

    async def stall(intake, raw):
        monkeypatch.undo()
        hub.clock.advance(LEASE_SECONDS)
        await look(hub)
        return await take(intake, raw)

    account.deliver(answer_to(mail, "One."), answer_to(mail, "Two."))
    monkeypatch.setattr(Intake, "take_reply_or_report", stall)
    await hub.work()
    assert (sorted(texts()), account.mails()) == (["One.", "Two."], [])


async def test_a_mail_that_breaks_the_reader_stays_and_holds_up_no_other(hub, mail, account, texts, monkeypatch):
    take = Intake.take_reply_or_report
    monkeypatch.setattr(Intake, "take_reply_or_report", lambda self, raw: 1 / 0 if b"Odd" in raw else take(self, raw))
    account.deliver(b"Subject: Odd\n\nx", answer_to(mail))
    await hub.work()
    assert (texts(), account.mails()) == (["Friday suits me."], [("Odd", [])])


async def test_a_mail_that_the_server_cannot_give_is_tried_again_and_holds_up_no_other(hub, mail, account, texts):
    account.deliver(answer_to(mail, "One."))
    [file] = [*account.files.glob("cur/*"), *account.files.glob("new/*")]
    file.chmod(0)
    account.deliver(answer_to(mail, "Two."))
    await hub.work()
    assert texts() == ["Two."]
    assert "fetching the mail with UID 1 failed" in (await hub.call("GET", "/status"))["mailbox_trouble"]
    for file in account.files.glob("cur/*"):
        file.chmod(0o600)
    await hub.work(RETRY_SECONDS)
    assert (texts(), (await hub.call("GET", "/status"))["problems"]) == (["Two.", "One."], [])


async def test_a_folder_that_is_made_anew_is_read_from_its_start(hub, mail, account, texts):
    await hub.start(STARFEED_IMAP_URL=account.url(folder="Hub mail"))
    for text in ("One.", "Two."):
        with account.session() as client:
            client.delete('"Hub mail"')
            client.create('"Hub mail"')
        account.deliver(answer_to(mail, text), folder='"Hub mail"')
        await hub.work(POLL_SECONDS)
    assert texts() == ["One.", "Two."]


async def test_a_restored_hub_takes_nothing_until_it_is_resumed(hub, mail, account, texts):
    account.deliver(answer_to(mail))
    await hub.parts.database.write(pause_after_restore)
    await hub.work()
    assert len(account.mails()) == 1
    await hub.call("POST", "/mail/resume")
    await hub.work()
    assert texts() == ["Friday suits me."]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"password": "hunter2-wrong"}, "logging in failed: [AUTHENTICATIONFAILED]"),
        ({"folder": "Nowhere"}, "opening the folder Nowhere failed: Mailbox doesn't exist"),
        ({"scheme": "imaps"}, "certificate verify failed"),
    ],
)
async def test_trouble_shows_until_it_ends_and_no_password_does(
    hub, mail, account, starfeed, caplog, texts, change, words
):
    caplog.set_level(logging.DEBUG)
    account.deliver(answer_to(mail))
    await hub.start(STARFEED_IMAP_URL=account.url(**change))
    await hub.work()
    [problem] = (await hub.call("GET", "/status"))["problems"]
    doctor = await starfeed("doctor", status=4, STARFEED_IMAP_URL=account.url(**change))
    assert all(words in each for each in (problem, doctor, caplog.text))
    assert "hunter2" not in problem + doctor + caplog.text + repr(hub.parts.settings)
    ready = await hub.get("/readyz")
    assert (ready.status, ready.text) == (200, "ok\nThe IMAP mailbox cannot be read.\n")
    metrics = (await hub.get("/metrics", headers={"Authorization": f"Bearer {KEY}"})).text
    assert 'starfeed_problems_by_kind{kind="mailbox"} 1' in metrics
    assert 'starfeed_problems_by_kind{kind="stall"} 0' in metrics

    await hub.start(STARFEED_IMAP_URL=account.url())
    await hub.work(RETRY_SECONDS)
    assert ((await hub.call("GET", "/status"))["problems"], texts()) == ([], ["Friday suits me."])
    doctor = await starfeed("doctor", STARFEED_IMAP_URL=account.url(), STARFEED_BASE_URL="https://hub.example.org")
    assert "lets Starfeed into INBOX" in doctor


@pytest.mark.parametrize("security", ["tls", "starttls"])
async def test_tls_needs_a_trusted_certificate(hub, account, dovecot, monkeypatch, security):
    port = dovecot.tls_port if security == "tls" else dovecot.port
    secured = replace(hub.parts.settings.imap, security=security, port=port)
    assert secured.password == PASSWORD
    with closing(ImapSession(secured)) as session, pytest.raises(ImapTrouble, match="certificate verify failed"):
        session.open()
    monkeypatch.setenv("SSL_CERT_FILE", str(dovecot.authority_file))
    with closing(ImapSession(secured)) as session:
        assert session.open() > 0
