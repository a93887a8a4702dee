"""Webhooks."""

from typing import Any

from aiohttp import web

from hub.app import Hub
from hub.delivery_log.search_box import entity_key_of
from hub.sources.credentials import shown_url, url_secrets, without_secrets
from hub.web.admin.routing import ConsoleRoutes, console_window, show
from hub.web.admin.typed import refused_in_console, typed_fields
from hub.web.inputs import checked, read_row_id
from hub.web.pages.forms.questions import ask_first
from hub.web.pages.routing import back
from hub.webhooks import catalog
from hub.webhooks.catalog import NewWebhook, Webhook
from hub_core.errors import Invalid
from hub_core.fields import Word

routes = ConsoleRoutes()


@routes("GET", "/webhooks")
async def show_webhooks(request: web.Request, hub: Hub) -> web.Response:
    found = await hub.database.read(catalog.list_webhooks, console_window(request))
    return await show(request, "webhooks", found=found, without_secrets=_without_secrets)


@routes("GET", "/webhooks/new")
async def show_form(request: web.Request, hub: Hub) -> web.Response:
    return await show(request, "new_webhook")


@routes("POST", "/webhooks/new")
@refused_in_console(show_form)
async def add(request: web.Request, hub: Hub) -> web.Response:
    fields: dict[str, Any] = typed_fields(request, "url", "description", "entity", "update_types")
    if "entity" in fields:
        fields["entity"] = await hub.database.read(entity_key_of, fields["entity"])
    if "update_types" in fields:
        fields["update_types"] = _update_types(fields["update_types"])
    made = await hub.database.write(catalog.create_webhook, hub.settings.allow_networks, checked(NewWebhook, fields))
    # No redirect, which would have to carry the secret.
    return await show(request, "new_webhook", 201, made=made)


@routes("POST", "/webhooks/{id}/{action:pause|resume}")
async def switch(request: web.Request, hub: Hub) -> web.Response:
    id, paused = read_row_id(request), request.match_info["action"] == "pause"
    await hub.database.write(catalog.change_webhook, hub.settings.allow_networks, id, {"paused": paused})
    return back(request, "/admin/webhooks", "Paused. Its calls are kept for later." if paused else "Resumed.")


@routes("POST", "/webhooks/{id}/delete")
async def remove(request: web.Request, hub: Hub) -> web.Response:
    webhook = await hub.database.read(catalog.describe_webhook, read_row_id(request))
    consequence = "The calls that wait for it are dropped, and its secret is lost. To keep both, pause it instead."
    ask_first(request, f"Delete the webhook to {shown_url(webhook['url'])}?", consequence, button="Delete webhook")
    await hub.database.write(catalog.delete_webhook, read_row_id(request))
    return back(request, "/admin/webhooks", "The webhook is deleted.")


def _update_types(typed: str) -> list[str]:
    try:
        return checked(list[Word], typed.lower().replace(",", " ").split())
    except Invalid:
        raise Invalid("Give update types such as created or commented, with commas between.", "update_types") from None


def _without_secrets(webhook: Webhook) -> Webhook:
    error = webhook["last_error"] and without_secrets(webhook["last_error"], url_secrets(webhook["url"]))
    return {**webhook, "url": shown_url(webhook["url"]), "last_error": error}
