import mailbox

import pytest

APOLLO = "project/apollo"


@pytest.fixture
async def folder(hub):
    await hub.start(SMTP_URL=None)
    await hub.users("ann", "bob", stars=[APOLLO])
    await hub.publish(APOLLO, id="news", title="Lift-off")
    return hub.parts.settings.maildir


async def test_without_a_relay_mail_is_saved(hub, folder):
    await hub.work()

    saved = sorted((mail["To"], mail["Subject"]) for mail in mailbox.Maildir(folder, create=False))
    assert saved == [("ann@example.org", "Lift-off"), ("bob@example.org", "Lift-off")]
    why = await hub.why("news", "ann")
    assert (why["state"], "SMTP_URL" in why["detail"]) == ("saved", True)


async def test_mail_waits_while_the_maildir_cannot_be_written(hub, folder):
    folder.parent.mkdir(exist_ok=True)
    folder.write_text("in the way")
    await hub.work()
    assert "The Maildir cannot be written" in (await hub.why("news", "ann"))["detail"]

    folder.unlink()
    await hub.work(after=61)
    assert len(mailbox.Maildir(folder, create=False)) == 2
