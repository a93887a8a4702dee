from hub_core.clock import HOUR

APOLLO = "project/apollo"


async def test_the_search_box_leads_to_the_answer(hub, admin, busy):
    await hub.users("twin", email="ANN@example.org")
    await hub.users("loner")
    expected = {
        " Bob@Example.org ": "bob@example.org is suppressed",
        "user/di": "In their daily digest",
        "ed": "they have no mail address",
        "loner": "they follow nothing",
        "pricing": "Above the sender",
        "later": "It is in no feed",
        "document/spec": "New pricing section",
    }
    for text, words in expected.items():
        place = (await admin.get("/admin/search", params={"q": text})).headers["Location"]
        assert words in (await admin.page(hub.url + place)).text_content(), text
    shared = await admin.page("/admin/search", q="ann@example.org")
    assert sorted(shared.xpath("//ul[@class='list']//a/text()")) == ["Ann Lee", "twin"]
    for who, words in (("cy@example.org", "may not read this event"), ("zed", "knows no user zed")):
        assert words in (await admin.page("/admin/event", id="pricing", who=who)).text_content()


async def test_charts_put_each_hour_in_its_place(hub, admin):
    hub.clock.advance(HOUR - hub.clock.now() % HOUR)
    await hub.users("ann", "bob", stars=[APOLLO])
    await hub.publish(APOLLO)
    await hub.work()
    hub.clock.advance(2 * HOUR)
    for _ in range(3):
        await hub.publish(APOLLO)
    events, mail, *_ = (await admin.page("/admin")).find_class("chart")

    assert events.xpath(".//tbody/tr/td[1]/text()") == ["3", "0", "1"] + ["0"] * 21
    assert mail.xpath(".//tbody/tr/td[1]/text()") == ["0", "0", "2"] + ["0"] * 21
    assert events.xpath(".//rect/@height") == ["30.0", "90.0"]
    assert [title.rpartition(": ")[2] for title in events.xpath(".//g/title/text()")] == ["1 event", "3 events"]


async def test_connections_can_be_paused_run_and_removed(hub, admin, busy):
    async def post(path):
        assert (await admin.post(f"/admin{path}")).status == 303

    for path in ("/webhooks/1", "/sources/2"):
        for action in ("pause", "resume"):
            await post(f"{path}/{action}")
            assert (await hub.call("GET", path))["paused"] == (action == "pause")
    await hub.work()
    runs = (await hub.call("GET", "/sources/2"))["counts"]["runs"]
    await post("/sources/2/run")
    await hub.work()
    assert (await hub.call("GET", "/sources/2"))["counts"]["runs"] == runs + 1
    assert (await admin.post("/admin/sources/1/run")).status == 409

    for path in ("/webhooks/1/delete", "/sources/1/delete", "/sources/2/delete", "/websub/1/end", "/keys/1/revoke"):
        await admin.agree(await admin.post(f"/admin{path}"))
    assert [await hub.items(path) for path in ("/webhooks", "/sources", "/websub/subscriptions", "/keys")] == [[]] * 4
    assert (await hub.api("DELETE", "/websub/subscriptions/1")).status == 404


async def test_a_faulty_template_keeps_its_draft_and_a_long_one_is_saved(hub, admin):
    editor = f"/admin/template?type=event&entity={APOLLO}"
    refused = await admin.post(editor, subject="{{ nonsense }}", text="Much work")
    assert (refused.status, "no variable nonsense" in refused.text, "Much work" in refused.text) == (422, True, True)
    assert await hub.items("/templates") == []

    assert (await admin.post(editor, subject="Ours", text="é" * 20_000 + "\r\nE\x00nd")).status == 303
    assert (await hub.call("GET", f"/templates/event/{APOLLO}"))["text"] == "é" * 20_000 + "\nEnd"
    await hub.call("PUT", "/templates/event", {"subject": "General"})
    preview = await admin.post(editor.replace("?", "/preview?"), text="Draft")
    assert ("Draft" in preview.text, "General" in preview.text, "Ours" in preview.text) == (True, False, False)
    await admin.agree(await admin.post(editor.replace("?", "/delete?")))
    assert [each["entity"] for each in await hub.items("/templates")] == [None]
    assert (await admin.get("/admin/template/preview?type=form")).status == 200


async def test_an_events_mentions_data_and_expiry_are_shown(hub, admin):
    await hub.users("ann")
    await hub.publish(APOLLO, id="e", mentions=["ann"], data={"für": "<b>"}, expires_at="2001-01-01T00:00:00Z")
    await hub.work()

    text = (await admin.page("/admin/event", id="e", who="ann")).text_content()

    for words in ("Mentionsann", '"für": "<b>"', "The event expired at ", "The event expired first"):
        assert words in text


async def test_a_preview_takes_sample_data(admin):
    address = "/admin/template/preview?type=event"

    assert "Total 42" in (await admin.post(address, subject="Total {{ data.n * 2 }}", data='{"n": 21}')).text
    assert "data: is not JSON" in (await admin.post(address, data="{n}")).text


async def test_the_overview_names_the_sender_of_a_flood(hub, admin):
    await hub.start(STARFEED_READER_RATE="1/minute")
    await hub.users("ann", stars=["project/apollo"])
    await hub.call("POST", "/events", [{"sender": "project/apollo"}] * 3)
    await hub.work()

    text = (await admin.page("/admin")).text_content()

    assert "Apollo has sent more than its readers may be mailed. 2 of its notifications" in text
