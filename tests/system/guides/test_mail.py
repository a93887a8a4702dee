"""The guides about sending mail."""

import json

import pytest

from hub_core.i18n.catalogue import read_catalogue
from tests.support.client import KEY


@pytest.mark.guide("how-to/send-a-password-reset.md")
async def test_a_reset_is_mailed_to_someone_who_has_unsubscribed(guide):
    *_, why = await guide.run_all()

    [mail] = guide.mails()
    assert mail["Subject"] == "Reset your password"
    assert "Open https://app.example/reset?token=9f2c or type the code 471100." in mail.get_body("plain").get_content()
    assert "<b>471100</b>" in mail.get_body("html").get_content()
    assert json.loads(why)["state"] == "saved"


@pytest.mark.guide("how-to/send-a-transmittal.md")
async def test_a_transmittal_is_mailed_with_its_form_and_files(guide):
    *_, transmittal = await guide.run_all()

    assert json.loads(transmittal)["state"] == "issued"
    [mail] = guide.mails()
    assert [part.get_filename() for part in mail.iter_attachments()] == ["transmittal-0001.pdf", "transmittal-0001.zip"]


@pytest.mark.guide("how-to/deliverability.md")
async def test_a_dkim_key_is_made_and_a_bounce_is_taken(guide, relay, report):
    await guide.hub.start(SMTP_URL=relay.url, STARFEED_MAIL_FROM="news@example.org")
    await guide.hub.users("ann", "bob")
    await guide.hub.publish("blog/news", receivers=["user/ann", "user/bob"])
    await guide.hub.work()
    (guide.clone / "bounce.eml").write_bytes(report("postfix", relay.mails[0]))
    await guide.type(f"export STARFEED_API_KEY={KEY}")

    record, bounce, relays_key = [await guide.run() for _ in range(3)]

    assert "._domainkey.example.org" in record
    assert (guide.clone / "dkim.pem").exists()
    assert json.loads(bounce)["result"] == "suppressed"
    assert (await guide.hub.api("GET", "/status", key=relays_key.strip())).status == 403
    assert "suppressed" in await guide.pipe_to_script(report("postfix", relay.mails[1]))
    assert len(await guide.hub.items("/suppressions")) == 2


@pytest.mark.guide("how-to/languages.md")
async def test_each_reader_is_mailed_in_their_language(guide):
    await guide.run()
    await guide.hub.work()
    assert {mail["Subject"] for mail in guide.mails()} == {"Launch moved", "Start verschoben"}
    assert '"subject":"Neu: ' in await guide.run()
    await guide.run()
    catalogue = read_catalogue(guide.clone / "catalogues/it.po")
    assert (len(catalogue.sentences), catalogue.faults) == (1, [])
