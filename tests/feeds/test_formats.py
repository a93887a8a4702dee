import locale
from html import unescape
from uuid import UUID

import pytest
from lxml import etree

from hub_core.auth.signing import Signer

APOLLO = "project/apollo"
FORMATS = ("atom", "rss", "json")


def links(parsed):
    return {link.rel: link.href for link in parsed.feed.links}


async def test_each_format_carries_the_entry_and_no_payload_or_address(hub):
    await hub.users("ann", name="Ann")
    await hub.publish(APOLLO, actor="ann", title="Go", url="https://app.example/go", summary="Soon", payload="Secret")

    atom, rss = [(await hub.feed(APOLLO, format=format)).entries[0] for format in ("atom", "rss")]
    [item] = (await hub.get(f"/subscribe/{APOLLO}?format=json")).json["items"]

    expected = (atom.id, "Go", "https://app.example/go", "Soon", "Ann")
    for entry in (atom, rss):
        assert (entry.id, entry.title, entry.link, entry.summary, entry.author) == expected
    assert (item["id"], item["title"], item["url"], item["content_text"], item["authors"][0]["name"]) == expected
    assert atom.published_parsed == rss.published_parsed
    for format in FORMATS:
        reply = await hub.get(f"/subscribe/{APOLLO}?format={format}")
        assert format in reply.headers["Content-Type"]
        assert "Secret" not in reply.text
        assert "@" not in reply.text


async def test_a_user_id_that_is_an_address_is_not_shown(hub):
    await hub.publish({"key": "user/ann@example.org", "parent": APOLLO}, actor="ann@example.org")

    assert (await hub.feed(APOLLO)).entries[0].author == "ann"
    assert "example.org" not in (await hub.get(f"/subscribe/{APOLLO}")).text


async def test_a_name_with_an_at_sign_is_shown_whole(hub):
    for user, name in (("ann", "@ann"), ("bob", "Bob @ Acme"), ("cat", "Cat <cat@example.org>")):
        await hub.users(user, name=name)
        await hub.publish(APOLLO, actor=user)

    items = (await hub.get(f"/subscribe/{APOLLO}?format=json")).json["items"]
    assert [item["authors"][0]["name"] for item in items] == ["Cat <cat>", "Bob @ Acme", "@ann"]


async def test_hub_and_self_links_come_from_the_base_url_and_not_the_host_header(hub):
    base = "https://news.example/hub"
    await hub.start(STARFEED_BASE_URL=base)
    for format, query in zip(FORMATS, ("", "?format=rss", "?format=json"), strict=True):
        own = f"{base}/subscribe/{APOLLO}{query}"
        headers = {"Host": "other.example", "X-Forwarded-Host": "other.example"}
        reply = await hub.get(f"/subscribe/{APOLLO}{query}", headers=headers)
        assert reply.headers["Link"] == f'<{base}/websub>; rel="hub", <{own}>; rel="self"'
        if format == "json":
            assert (reply.json["feed_url"], reply.json["hubs"][0]["url"]) == (own, f"{base}/websub")
        else:
            assert (
                links(await hub.feed(APOLLO, format=format)).items() >= {"self": own, "hub": f"{base}/websub"}.items()
            )


async def test_the_address_that_begins_with_the_kind_serves_the_same_document(hub):
    await hub.publish({"key": "repo/acme/site", "visibility": "public"})

    reply = await hub.get("/repo/subscribe/acme/site")

    assert (reply.status, reply.body) == (200, (await hub.get("/subscribe/repo/acme/site")).body)


async def test_odd_characters_break_neither_feed_nor_mail(hub, relay):
    await hub.users("ann", stars=[APOLLO])
    for title in ("a\x1b\0\ufffe\ud800b", "]]><&>", "\0"):
        await hub.publish(APOLLO, title=title, summary=title)
    await hub.work()

    for format in ("atom", "rss"):
        root = etree.fromstring((await hub.get(f"/subscribe/{APOLLO}?format={format}")).body)
        assert [title.text for title in root.iter("{*}title")] == ["Apollo", "Apollo was modified", "]]><&>", "ab"]
    assert len(relay.mails) == 3


async def test_a_summary_is_not_taken_for_html_in_rss(hub):
    await hub.publish(APOLLO, summary="<b>1 & 2</b>")

    root = etree.fromstring((await hub.get(f"/subscribe/{APOLLO}?format=rss")).body)

    assert root.findtext("channel/item/description") == "&lt;b&gt;1 &amp; 2&lt;/b&gt;"


async def test_writing_rss_leaves_the_locale_of_the_process_alone(hub, monkeypatch):
    await hub.publish(APOLLO)
    monkeypatch.delattr(locale, "setlocale")

    reply = await hub.get(f"/subscribe/{APOLLO}?format=rss")

    assert reply.status == 200
    [built] = etree.fromstring(reply.body).iter("lastBuildDate")
    assert built.text.endswith("+0000")


async def test_old_entries_keep_their_ids_and_dates(hub):
    await hub.publish(APOLLO, title="Old")
    [before] = (await hub.feed(APOLLO)).entries
    hub.clock.advance(3600)
    await hub.publish(APOLLO, title="New")
    await hub.start()

    new, after = (await hub.feed(APOLLO)).entries

    assert (after.id, after.updated, after.published) == (before.id, before.updated, before.published)
    assert new.id != after.id


async def test_an_anonymous_actor_is_named_nowhere(hub, relay, subscriber):
    await hub.users("bob", stars=[APOLLO])
    await hub.users("zelda", name="Zelda")
    await hub.entity("user/zelda", parent=APOLLO, title="Zelda", url="https://app.example/zelda")
    await hub.subscribe(hub.topic(APOLLO), subscriber.url)
    await hub.publish(APOLLO, actor="zelda", anonymous=True)
    await hub.work()
    await hub.publish("user/zelda", actor="zelda", anonymous=True)

    assert (len(relay.mails), len(subscriber.pushes), len(await hub.titles(APOLLO))) == (1, 1, 2)
    feeds = [(await hub.get(f"/subscribe/{APOLLO}?format={format}")).body for format in FORMATS]
    for told in (*feeds, relay.mails[0].raw, subscriber.pushes[0].body):
        assert b"zelda" not in told.lower()


async def test_odd_feed_addresses_are_refused(hub):
    for path in ("a", "a/%00", "a/%FF", "a/" + "x" * 5000, f"{APOLLO}?token=%00", f"{APOLLO}?token=%C3%A9"):
        assert (await hub.get(f"{hub.url}/subscribe/{path}")).status == 404, path
    for query in ("format=pdf", "before=0", "before=x", "before=" + "9" * 30):
        assert (await hub.get(f"/subscribe/{APOLLO}?{query}")).status == 422, query


@pytest.mark.parametrize("text", ["{0} {title} { %s %", "a\r\nb\rc", "\"'<b>&amp;</b>]]>", "1970-01-01T00:00:00+00:00"])
async def test_text_that_looks_like_markup_or_a_gap_comes_back_as_it_was(hub, text):
    url = 'https://app.example/?a={0}&b="<'
    await hub.entity(APOLLO, title=text, url=url)
    await hub.users("ann", name=text)
    await hub.publish(APOLLO, actor="ann", title=text, summary=text, url=url)

    atom, rss = [etree.fromstring((await hub.get(f"/subscribe/{APOLLO}?format={f}")).body) for f in ("atom", "rss")]

    paths = ("{*}title", "{*}entry/{*}title", "{*}entry/{*}summary", "{*}entry/{*}author/{*}name")
    assert [atom.findtext(path) for path in paths] == [text] * 4
    uri = "https://app.example/?a=%7B0%7D&b=%22%3C"
    assert atom.find("{*}entry/{*}link").get("href") == atom.find("{*}link[@rel='alternate']").get("href") == uri
    assert [rss[0].findtext(path) for path in ("title", "item/title", "item/{*}creator")] == [text] * 3
    assert unescape(rss[0].findtext("item/description")) == text
    assert rss[0].findtext("item/link") == uri


def test_an_id_is_the_uuid_of_its_opaque_name():
    signer = Signer(b"secret")
    for number in range(200):
        assert signer.urns("entry", [number]) == [UUID(signer.opaque("entry", number), version=4).urn]


async def test_a_users_feed_is_not_titled_with_their_address(hub):
    await hub.entity("user/42", title="ann@example.org", visibility="public")

    for format in FORMATS:
        text = (await hub.get(f"/subscribe/user/42?format={format}")).text
        assert "ann" in text
        assert "example.org" not in text
