"""Every page of a reader or a manager, in the made-up language. Apart from KEPT, all that the app wrote is Cyrillic."""

import json
import re
from urllib.parse import quote

import pytest
from jinja2 import nodes
from lxml import html

from hub.web.pages.rendering.environment import environment
from hub.web.server import _PAGES
from hub_core.clock import DAY, HOUR
from hub_core.entities.tree import Tree, id_of_user
from subscriptions.preferences.by_brand import switch_brand
from tests.support.choices import give_destination
from tests.support.deadlines import put_deadline, put_record
from tests.support.forms import Form, buttons_of, parsed
from tests.support.made_up import latin_words, made_up
from tests.support.visitor import Visitor, signed_in

PLACE = "x/1"
ONE, DEADLINES = f"/profile?entity={PLACE}", f"/tasks/deadlines?entity={PLACE}"
DEADLINE, REMIND = f"{DEADLINES}&name=7", f"/tasks/remind?entity={PLACE}"
# Names of products, formats and zones, the keys of shortcuts, and the letter that stands for the app's own codes.
KEPT = {"Starfeed", "Atom", "RSS", "JSON", "Feed", "UTC", "x", "X", *"jkouesz"}
DOWNLOADS = {"GET /profile/feeds.opml", "GET /profile/data.json", "GET /files/{id}"}
_SHOWN = """
    //text()[not(ancestor::script or ancestor::option[@lang] or ancestor::select[@name='timezone'])]
    | //@title | //@aria-label | //@placeholder | //@alt | //@data-label | //@data-channel
"""


def own_templates():
    return [name for name in environment.list_templates() if not name.startswith(("admin/", "docs/"))]


class Tour:
    """Notes each route that is asked and each template that is used, and the English that it meets."""

    def __init__(self, monkeypatch):
        self.routes, self.templates, self.english = set(), set(), {}
        load = environment._load_template

        def noting(name, *args):
            self.templates.add(name)
            return load(name, *args)

        monkeypatch.setattr(environment, "_load_template", noting)
        # What a template imports without context is loaded only once.
        environment.cache.clear()

    def watch(self, visitor):
        request = visitor.request

        async def following(method, address, headers=None, **options):
            reply = await request(method, address, {"Accept-Language": visitor.language, **(headers or {})}, **options)
            self.routes.add((method, re.sub(r"^https?://[^/]+|[?#].*", "", address)))
            if reply.status == 303:
                return await following("GET", reply.headers["Location"])
            page = parsed(reply)
            scripts = json.loads(page.body.get("data-words")).values()
            text = re.sub(r"%\(\w+\)s", "", " ".join([*page.xpath(_SHOWN), *scripts]))
            if words := latin_words(text) - KEPT:
                self.english[f"{method} {address} {reply.status}"] = words
            return reply

        visitor.request = following
        return visitor

    def has_asked(self, route):
        pattern = re.sub(r"\{\w+:?([^}]*)\}", lambda part: f"({part[1] or '[^/]+'})", route.path)
        return any(method == route.method and re.fullmatch(pattern, path) for method, path in self.routes)


async def form_on(visitor, address, label):
    page = parsed(await visitor.get(address))
    labelled = (made_up(label), label)
    return next(
        form
        for button, form in buttons_of(page, address)
        if button.text_content().strip() in labelled or button.get("title") in labelled
    )


async def press(visitor, address, label, status=200, /, **typed):
    form = await form_on(visitor, address, label)
    return await send(visitor, form, status, **typed)


async def send(visitor, form, status=200, /, **typed):
    reply = await Form(form.address, form.fields | typed).send(visitor)
    assert reply.status == status, (form.address, reply.text)
    return reply


async def furnish(hub, relay, desk, locale):
    await hub.entity("x/0", title="Выше")
    await hub.entity(PLACE, title="Место", parent="x/0")
    for id in "123":
        await hub.users(id, name=f"Имя {id}", email=f"{id}@x.x", locale=locale, stars=[PLACE], memberships=[PLACE])
    await hub.call("PUT", f"/users/1/memberships/{PLACE}", {"roles": ["manager"]})
    await hub.call("PUT", "/types/liked", {"label": "Likes", "translations": {locale: {"label": "Нравится"}}})
    for type in ("created", "liked"):
        await hub.publish(PLACE, title="Новость", update_type=type, actor="2", payload="Текст " * 99)
    await hub.work()
    mail = next(each for each in relay.mails if each.to == "1@x.x").message.get_body(("plain",)).get_content()
    await give_destination(hub, "1", "Комната")
    await hub.entity("x/8", brand={"name": "Марка"}, visibility="public")
    await hub.parts.database.write(
        lambda tx: switch_brand(tx, id_of_user(tx, "1"), Tree(tx).require("x/8").id, False, "email_frequency")
    )
    await put_record(hub, "1", "2", type="7", entity=PLACE, title="Работа")
    await put_deadline(hub, "7", 9 * DAY, PLACE, remind_before=["P1D"], actions=["drop_outstanding_reviews"])
    await put_deadline(hub, "8", 2 * HOUR, PLACE, remind_before=["PT1H"], actions=["drop_one_member_topics"])
    await desk.ask(["1"], {"sender": PLACE, "title": "Запуск"})
    await desk.hold(DAY, PLACE, title="Потом")
    await desk.post(entity=PLACE)
    await hub.work(after=HOUR)
    await hub.work(after=HOUR)
    return [re.search(rf"/{path}/[\w.?=-]+", mail, re.ASCII)[0] for path in ("mail-settings", "unsubscribe")]


async def visit_as_reader(ann):
    for query in ("", "unread=1", "personal=1", "archived=1", "group=sender", f"sender={PLACE}", "q=9", "cursor=x"):
        await ann.get(f"/inbox?{query}")
    for address in ("/", "/e/x/0", f"/e/{PLACE}", f"/e/{PLACE}?before=1", "/e/x/9", "/profile?show=muted"):
        await ann.get(address)
    await press(ann, "/inbox", "Keep UTC")
    await press(ann, "/inbox", "Mark as read", snooze="tomorrow")
    await ann.get("/inbox?archived=1")
    done = parsed(await press(ann, "/inbox", "Mark all as read"))
    undo = next(form for button, form in buttons_of(done) if button.get("id") == "undo")
    await send(ann, undo)
    await send(ann, undo, once="")
    stale = await form_on(ann, "/profile", "Save mail settings")
    await send(ann, stale, 422, timezone="9", digest_hour="9:", quiet_from="10:00", email_delay="9")
    await send(ann, stale, email_frequency="daily", email_delay="PT2M", push="all", timezone="UTC")
    await send(ann, stale, 409, email_frequency="weekly", email_delay="PT5M", push="off")
    await send(ann, stale, 403, csrf="9")
    await send(ann, stale, go_back="1", digest_hour="11:00")
    await press(ann, "/profile", "Save choices by type", **{"email_frequency.liked": "daily"})
    await press(ann, "/profile", "Save language", 422, locale="9")
    await press(ann, "/profile", "Save language", locale="usual")
    await press(ann, ONE, "Save", 422, update_types="9 ?")
    await press(ann, ONE, "Save", email_frequency="off", push="all", inbox="false", **{"type.liked": "liked"})
    for label in ("Unmute", "Remove star", "Star"):
        await press(ann, ONE, label)
    for label in ("Turn mail back on", "Remove", "Revoke them all"):
        await press(ann, "/profile", label)


async def visit_as_manager(hub, meg):
    for address in ("/tasks?tab=failed", f"/tasks?entity={PLACE}", "/tasks/managed", "/tasks/managed?q=9", DEADLINES):
        await meg.get(address)
    await press(meg, DEADLINES, "Add deadline", 422, name="7", due_at="2099-01-01T10:00")
    await press(meg, DEADLINES, "Add deadline", 422, name="9" * 300)
    for typed in ({"due_at": "9"}, {"remind_before": "9"}, {"remind_before": "9999 дней"}):
        await press(meg, DEADLINE, "Save deadline", 422, **typed)
    await press(meg, DEADLINE, "Save deadline", due_at="2001-01-01T10:00")
    stale = await form_on(meg, DEADLINE, "Save deadline")
    await send(meg, stale, remind_before="2 дня")
    await send(meg, stale, 409, remind_before="3 дня")
    for user in ("", "9", "Имя"):
        await press(meg, DEADLINE, "Grant extension", 422, user=user, until="2099-01-01T10:00")
    await press(meg, DEADLINE, "Grant extension", user="2", until="2099-01-01T10:00")
    for _ in range(2):
        await meg.agree(await press(meg, DEADLINE, "Send a reminder now"))
    await press(meg, REMIND, "Send reminder", 422, note="9" * 9999)
    await press(meg, REMIND, "Send reminder")
    await hub.work()
    tasks = {task["type"]: task["id"] for task in await hub.items("/tasks")}
    for task in await hub.items("/tasks"):
        await meg.get(f"/tasks?task={task['id']}")
    approve = await form_on(meg, f"/tasks?task={tasks['approval']}", "Approve")
    await send(meg, approve, comment="Хорошо")
    await send(meg, approve, 409, comment="Нет")
    await press(meg, f"/tasks?task={tasks['publication']}", "Move publication", run_at="2001-01-01T10:00")
    await press(meg, "/tasks", "Apply", action="cancel", **{f"task-{id}": "on" for id in tasks.values()})
    await press(meg, DEADLINE, "Delete deadline")
    for query in ("count=200", f"entity={PLACE}", f"task={tasks['approval']}", f"q={quote('ничего')}"):
        await meg.get(f"/tasks/audit?{query}")


async def visit_by_link(hub, visitor, settings, unsubscribe):
    await press(visitor, settings, "Save", email_frequency="daily")
    for label in ("Unsubscribe", "Undo", "Stop all mail", "Turn mail back on"):
        await press(visitor, unsubscribe, label)
    await visitor.get((await hub.call("POST", "/users/1/links"))["login_url"])


async def visit_as_stranger(hub, visitor):
    for address in ("/unsubscribe/9", "/mail-settings/9", "/login/9", "/download/9", f"/e/{PLACE}?token=9", "/e/x/9"):
        await visitor.get(address)
    await press(visitor, "/login", "Send me a link", 422, email="9")
    await press(visitor, "/login", "Send me a link", email="1@x.x")
    await press(visitor, (await hub.call("POST", "/users/1/links"))["login_url"], "Sign in")
    lapsed = await form_on(visitor, "/profile", "Save mail settings")
    await press(visitor, "/profile", "Sign out")
    await send(visitor, lapsed, digest_hour="12:00")
    await press(visitor, (await hub.call("POST", "/users/1/links"))["login_url"], "Sign in")
    assert made_up("Your sign-in had ended, so nothing was done.") in (await visitor.get("/profile")).text


async def test_no_page_has_an_untranslated_word(hub, relay, desk, made_up_locale, monkeypatch):
    links = await furnish(hub, relay, desk, made_up_locale)
    ann, by_link, stranger = await signed_in(hub, "1"), Visitor(hub), Visitor(hub)
    ann.language, by_link.language, stranger.language = "en", "en", made_up_locale
    tour = Tour(monkeypatch)
    await visit_as_manager(hub, tour.watch(ann))
    await visit_by_link(hub, tour.watch(by_link), *links)
    await visit_as_reader(ann)
    await visit_as_stranger(hub, tour.watch(stranger))
    assert not tour.english, "\n".join(map(str, tour.english.items()))
    routes = [route for module in _PAGES for route in module.routes if not route.path.startswith(("/admin", "/docs"))]
    unasked = {re.sub(":[^}]*", "", f"{route.method} {route.path}") for route in routes if not tour.has_asked(route)}
    assert unasked == DOWNLOADS
    assert not set(own_templates()) - tour.templates


async def test_a_reader_with_no_locale_gets_their_browsers_language_throughout(
    hub, relay, desk, made_up_locale, monkeypatch
):
    await furnish(hub, relay, desk, made_up_locale)
    await hub.call("POST", "/users", [{"id": "1", "locale": None}])
    ann, tour = await signed_in(hub, "1"), Tour(monkeypatch)
    ann.language = made_up_locale
    await visit_as_reader(tour.watch(ann))
    assert not tour.english, "\n".join(map(str, tour.english.items()))


def unmarked_in(node):
    """Labels start with a capital, unlike the names of fields, classes and icons."""
    if isinstance(node, nodes.Const) and isinstance(node.value, str) and re.match("[A-Z][a-z ]", node.value):
        yield node.value
    elif not (isinstance(node, nodes.Call) and getattr(node.node, "name", "") in ("_", "gettext", "ngettext")):
        for child in node.iter_child_nodes():
            yield from unmarked_in(child)


@pytest.mark.parametrize("name", own_templates())
def test_a_template_has_no_unmarked_word_in_any_branch(name):
    template = environment.parse(environment.loader.get_source(environment, name)[0])
    literal = " ".join(each.data for each in template.find_all(nodes.TemplateData))
    # Some macros and blocks give an attribute or a class alone.
    page = html.fromstring("<div>" + re.sub(r"\b(aria-(current|invalid)|wide\b)[^<>\n]*", "", literal))
    assert not latin_words(" ".join([*page.xpath(_SHOWN), *unmarked_in(template)])) - KEPT
