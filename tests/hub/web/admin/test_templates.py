APOLLO = "project/apollo"


async def test_a_mistyped_entity_is_refused_with_what_was_meant(hub, admin):
    chosen = await admin.get("/admin/templates/new", params={"type": "event ", "entity": "project/apolo"})
    saved = await admin.post("/admin/template?type=event&entity=project/apolo", subject="Much work")

    for reply in (chosen, saved, await admin.get("/admin/template?type=event&entity=project/apolo")):
        assert (reply.status, "Did you mean project/apollo?" in reply.text) == (422, True)
    assert "Much work" in saved.text
    assert (await hub.api("GET", "/entities/project/apolo")).status == 404
    assert await hub.items("/templates") == []


async def test_the_entity_is_chosen_by_title_and_a_place_that_never_applies_is_refused_first(admin):
    reply = await admin.get("/admin/templates/new", params={"type": "event", "entity": " apollo "})
    assert reply.headers["Location"] == f"/admin/template?type=event&entity={APOLLO}"
    assert "would never apply" in (await admin.get("/admin/templates/new?type=digest&entity=Apollo")).text


async def test_a_preview_of_a_real_event_shows_the_template_that_it_would_get(hub, admin):
    await hub.entity("project/other", visibility="public")
    await hub.entity("document/spec", title="Spec", parent=APOLLO)
    await hub.call("PUT", "/templates/event/document/spec", {"subject": "The nearer one"})
    for id, sender in {"own": APOLLO, "other": "project/other", "below": "document/spec"}.items():
        await hub.publish(sender, id=id, update_type="created")
    expected = {
        (f"event&entity={APOLLO}", "own "): None,
        ("event.created", "other"): None,
        (f"event&entity={APOLLO}", "other"): "It gets the built-in one",
        (f"event&entity={APOLLO}", "below"): "It gets the template event for Spec",
        ("event.deleted", "own"): "It gets the built-in one",
    }

    for (place, event), warning in expected.items():
        text = (await admin.post(f"/admin/template/preview?type={place}", subject="My draft", event=event)).text
        assert ("My draft" in text, "would not use" in text) == (not warning, bool(warning)), (place, event)
        assert (warning or "") in text
        assert ("The nearer one" in text) == (event == "below")


async def test_a_template_that_fails_on_real_mail_is_shown_as_failing_until_it_is_saved_again(hub, text_of):
    await hub.users("ann", stars=[APOLLO])
    await hub.call("PUT", f"/templates/event/{APOLLO}", {"subject": "{{ 1 // data.n if data.n is number else title }}"})
    await hub.call("PUT", "/templates/event", {"subject": "Fine"})
    await hub.publish(APOLLO, data={"n": 0})
    await hub.work()

    text = await text_of("/admin/deliveries")
    assert "Template failed" in text
    assert f"the template event of {APOLLO} failed: subject" in text
    assert (await text_of("/admin/templates")).count("It failed on real mail") == 1

    hub.clock.advance(1)
    await hub.call("PUT", f"/templates/event/{APOLLO}", {"subject": "Mended"})
    assert "It failed" not in await text_of("/admin/templates")


async def test_the_preview_of_any_mail_finds_an_event_by_its_title(hub, admin):
    await hub.publish(APOLLO, title="Launch moved to May")
    reply = await admin.get("/admin/preview/mail", params={"type": "event", "event": "launch moved"})
    assert (reply.status, "Launch moved to May" in reply.text) == (200, True)
