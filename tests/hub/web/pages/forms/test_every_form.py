"""Every form, taken from its page and sent at the same moment twice, and later once more."""

import asyncio
import re
from urllib.parse import urlsplit

from sqlalchemy import select

from hub.web.pages import routing
from hub.web.server import _PAGES
from hub_core.clock import DAY
from hub_core.db.schema import metadata
from tests.support.brands import unsubscribe_url
from tests.support.choices import give_destination, name_types
from tests.support.client import KEY
from tests.support.deadlines import put_deadline, put_record
from tests.support.forms import Form, buttons_of, parsed
from tests.support.visitor import Visitor, signed_in, signed_in_as_admin

APOLLO = "project/apollo"
ONE, DEADLINE = f"/profile?entity={APOLLO}", f"/tasks/deadlines?entity={APOLLO}&name=review"
# A line for each POST route, in the order that they are sent: who opens which page, and what they enter.
# The button that posts to the route and best fits what is entered is pressed. `furnish` fills in {names}.
FORMS = {
    "/login": ("visitor", "/login", {"email": "ann@example.org"}),
    "/login/{token:.*}": ("visitor", "{login_link}", {}),
    "/logout": ("visitor", "/profile", {}),
    "/inbox/mark": ("ann", "/inbox", {}),
    "/inbox/undo": ("ann", "{last_answer}", {}),
    "/profile/zone": ("ann", "/inbox", {"timezone": "Europe/Oslo"}),
    "/profile": ("ann", "/profile", {"digest_hour": "09:00"}),
    "/profile/language": ("ann", "/profile", {"locale": "en"}),
    "/profile/brands/{id}/resume": ("ann", "/profile", {}),
    "/profile/types": ("ann", "/profile", {"email_frequency.created": "daily"}),
    "/profile/follow": ("ann", ONE, {"email_frequency": "off"}),
    "/profile/unmute": ("ann", ONE, {}),
    "/profile/unstar": ("ann", ONE, {}),
    "/profile/star": ("ann", ONE, {}),
    "/mail-settings/{token}": ("visitor", "{settings_link}", {"email_frequency": "daily"}),
    "/profile/destinations/{id}/remove": ("ann", "/profile", {}),
    "/tasks/{id:[0-9]+}": ("admin", "/tasks?task={approval}", {"action": "approve", "comment": "Fine"}),
    "/tasks/bulk": ("admin", "/tasks", {"task-{task}": "on"}),
    "/tasks/remind": ("admin", f"/tasks/remind?entity={APOLLO}", {"send": "1"}),
    "/tasks/deadlines/remind": ("admin", DEADLINE, {}),
    "/tasks/deadlines": ("admin", DEADLINE, {"remind_before": "2 days"}),
    "/tasks/deadlines/extension": ("admin", DEADLINE, {"user": "ann", "until": "2099-01-01T10:00"}),
    "/tasks/deadlines/delete": ("admin", DEADLINE, {}),
    "/unsubscribe/{token}": ("visitor", "{unsubscribe_link}", {}),
    "/profile/revoke": ("ann", "/profile", {}),
    "/admin/login": ("visitor", "/admin/login", {"key": KEY}),
    "/admin/logout": ("visitor", "/admin", {}),
    "/admin/mail/send": ("admin", "/admin", {}),
    "/admin/mail/pause": ("admin", "/admin", {}),
    "/admin/mail/resume": ("admin", "/admin", {}),
    "/admin/deliveries/retry": ("admin", "/admin/deliveries?user=cy", {}),
    "/admin/deliveries/retry-all": ("admin", "/admin/deliveries?state=failed", {}),
    "/admin/suppressions/lift": ("admin", "/admin/suppressions", {"one": "bob@example.org"}),
    "/admin/user": ("admin", "/admin/user?id=cy", {"url": "{chat}"}),
    "/admin/destinations/{id}/test": ("admin", "/admin/user?id=cy", {}),
    "/admin/destinations/{id}/remove": ("admin", "/admin/user?id=cy", {}),
    "/admin/websub/{id}/end": ("admin", "/admin/websub", {}),
    "/admin/webhooks/new": ("admin", "/admin/webhooks/new", {"url": "{site}"}),
    "/admin/webhooks/{id}/{action:pause|resume}": ("admin", "/admin/webhooks", {}),
    "/admin/webhooks/{id}/delete": ("admin", "/admin/webhooks", {}),
    "/admin/sources/new": ("admin", "/admin/sources/new?type=feed", {"url": "{site}", "entity": APOLLO}),
    "/admin/sources/{id}/run": ("admin", "/admin/sources", {}),
    "/admin/sources/{id}/{action:pause|resume}": ("admin", "/admin/sources", {}),
    "/admin/sources/{id}/delete": ("admin", "/admin/sources", {}),
    "/admin/template/preview": ("admin", "/admin/template?type=event", {"subject": "News"}),
    "/admin/template": ("admin", "/admin/template?type=event", {"subject": "News"}),
    "/admin/template/delete": ("admin", "/admin/template?type=event", {}),
    "/admin/brand": ("admin", f"/admin/brand?key={APOLLO}", {"name": "Apollo"}),
    "/admin/keys": ("admin", "/admin/keys", {"name": "The app"}),
    "/admin/keys/{id}/revoke": ("admin", "/admin/keys", {}),
}
# These run each time. One only shows something, and mail programs post to the other with no form (RFC 8058).
RUN_EACH_TIME = {"/admin/template/preview", "/unsubscribe/{token}"}


async def furnish(hub, relay, subscriber, desk):
    await hub.start(STARFEED_ALLOW_NETWORKS="127.0.0.0/8")
    refusals = {"bob": "550 5.1.1 No such mailbox", "cy": "550 5.7.1 Looks like spam", "di": "451 4.2.0 Try later"}
    relay.refuse = lambda address: refusals.get(address.partition("@")[0])
    await hub.users("ann", "bob", "cy", "di", stars=[APOLLO], memberships=[APOLLO])
    await name_types(hub)
    await hub.subscribe(hub.topic(APOLLO), f"{subscriber.url}/callback")
    await hub.publish(APOLLO, title="Launch")
    await hub.work()
    mail = next(each for each in relay.mails if each.to == "ann@example.org").message.get_body(("plain",)).get_content()
    await give_destination(hub, "ann")
    await hub.entity("org/acme", brand={"name": "Acme"})
    await hub.publish("org/acme", receivers=["user/ann"])
    await hub.work()
    await Visitor(hub).post(unsubscribe_url(relay.mails[-1]))
    await put_deadline(hub, "review", 9 * DAY, APOLLO)
    await put_record(hub, "1", "ann", entity=APOLLO)
    return {
        "login_link": (await hub.call("POST", "/users/ann/links"))["login_url"],
        "settings_link": re.search(r"http\S+/mail-settings/\S+", mail)[0],
        "unsubscribe_link": re.search(r"http\S+/unsubscribe/\S+", mail)[0],
        "approval": await desk.ask(["ann"]),
        "task": await desk.post(title="Water the plants"),
        "site": f"{subscriber.url}/hook",
        "chat": subscriber.url.replace("http", "json") + "/chat",
    }


def test_every_post_route_has_a_line():
    assert {route.path for module in _PAGES for route in module.routes if route.method == "POST"} == FORMS.keys()


async def test_every_form_acts_once_and_repeats_its_answer(hub, relay, subscriber, desk, monkeypatch):
    names, runs = await furnish(hub, relay, subscriber, desk), count_handler_runs(monkeypatch)
    people = {"visitor": Visitor(hub), "ann": await signed_in(hub, "ann"), "admin": await signed_in_as_admin(hub)}
    for route, (who, address, entered) in FORMS.items():
        person, address = people[who], address.format(**names)
        entered = {name.format(**names): value.format(**names) for name, value in entered.items()}
        form = find_form(await person.page(address), address, route, entered)
        runs.clear()
        replies = await asyncio.gather(form.send(person), form.send(person))
        while question := [each for button, each in buttons_of(parsed(replies[0])) if is_yes(button)]:
            replies = await asyncio.gather(question[0].send(person), question[0].send(person))
        stored = await hub.parts.database.read(all_rows)
        replies.append(await form.send(person))
        assert replies[0].status < 400, (route, replies[0].text)
        assert len({gist(reply) for reply in replies}) == 1, route
        assert len(runs) == (route not in RUN_EACH_TIME), route
        assert await hub.parts.database.read(all_rows) == stored, route
        names["last_answer"] = replies[0].headers.get("Location")


def count_handler_runs(monkeypatch):
    runs, act_once = [], routing.act_once

    async def counting(request, act):
        async def counted():
            runs.append(response := await act())
            return response

        return await act_once(request, counted)

    monkeypatch.setattr(routing, "act_once", counting)
    return runs


def find_form(page, address, route, entered):
    pattern = re.sub(r"\{\w+:?([^}]*)\}", lambda part: f"({part[1] or '[^/]+'})", route)
    forms = [each for _, each in buttons_of(page, address) if re.fullmatch(pattern, urlsplit(each.address).path)]
    assert forms, f"{address} has no form for {route}"
    form = max(forms, key=lambda each: len(each.fields.items() & entered.items()))
    return Form(form.address, form.fields | entered)


def is_yes(button):
    return button.get("name", "").startswith("yes-")


def gist(reply):
    """A button that keeps what was typed makes a draft each time."""
    cookies = tuple(each for each in reply.headers.getall("Set-Cookie", ()) if "_draft_" not in each)
    return reply.status, reply.headers.get("Location"), cookies, parsed(reply).text_content()


def all_rows(tx):
    tables = {name: table for name, table in metadata.tables.items() if name != "form_drafts"}
    return {name: sorted(map(repr, tx.rows(select(table)))) for name, table in tables.items()}
