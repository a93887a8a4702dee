"""Puts what was typed back into a rendered page, so that handlers and templates need only show what is saved."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote, urlsplit

from aiohttp import web
from lxml import html
from markupsafe import Markup

from hub.web.pages.rendering.shown_values import digest_of, read_shown, with_plain_breaks, write_shown
from hub_core.i18n.language import Language
from hub_core.text import storable

_LABEL = "label-"
_OF_THE_PAGE = {"csrf", "once", "back", "makes", "shown", "zone"}
_CONTROLS = """.//*[@name][self::textarea or self::select
    or self::input[not(@type='hidden' or @type='password' or @type='submit' or @readonly)]]"""
# The focus scrolls it into view.
_NOTICE = Markup('<p class="flash warn unsaved" role="status" tabindex="-1" autofocus>{}</p>')
_TO_COPY = Markup(
    '<div class="card field unsaved"><label for="unsaved-{name}">{label}</label>'
    '<textarea id="unsaved-{name}" rows="4" dir="auto" readonly>\n{text}</textarea></div>'
)
_Element = Any


def refill(
    page: web.Response, language: Language, action: str, sent: Mapping[str, str], cause: str | None = None
) -> None:
    """Fills the form that was posted to the path `action`, and says so. `cause` is why it was not acted on."""
    document, sent = _parse(page), _as_text(sent)
    form = _find_form(document, action, sent)
    if form is not None and _fill(form, sent):
        unsaved = language.gettext("What you entered here is not saved yet.")
        form.insert(0, _notice(f"{cause} {unsaved}" if cause else unsaved))
    elif cause:
        document.get_element_by_id("content").insert(0, _notice(cause))
    _finish(page, language, document, sent)


def refill_refusal(page: web.Response, language: Language, action: str, sent: Mapping[str, str]) -> None:
    """For a page that answers the form, and says itself what is wrong."""
    document, sent = _parse(page), _as_text(sent)
    if (form := _find_form(document, action, sent)) is not None:
        _fill(form, sent)
        # Such a page has the form's address, which may be no page to go back to.
        for field in form.xpath(".//input[@name='back' or @name='shown']"):
            field.set("value", sent.get(field.name, field.value))
    _finish(page, language, document, sent)


def _parse(page: web.Response) -> _Element:
    return html.document_fromstring(page.text or "")


def _as_text(sent: Mapping[str, str]) -> dict[str, str]:
    return {name: with_plain_breaks(storable(value)) for name, value in sent.items()}


def _finish(page: web.Response, language: Language, document: _Element, sent: Mapping[str, str]) -> None:
    """Text whose field is gone, as when someone else has decided the task, is shown for copying."""
    on_page = {area.text_content().strip() for area in document.iter("textarea")}
    for name, text in sent.items():
        if (label := sent.get(_LABEL + name)) and text.strip() not in on_page:
            label = language.gettext("Not saved: %(label)s", label=label)
            box = html.fragment_fromstring(_TO_COPY.format(name=name, label=label, text=text))
            document.get_element_by_id("content").append(box)
    page.body = html.tostring(document, encoding="utf-8", doctype="<!doctype html>")


def _find_form(document: _Element, action: str, sent: Mapping[str, str]) -> _Element | None:
    candidates = [form for form in document.xpath("//form[@method='post']") if _may_be(form, action, sent)]
    return max(candidates, key=lambda form: len(sent.keys() & set(form.xpath(".//@name"))), default=None)


def _may_be(form: _Element, action: str, sent: Mapping[str, str]) -> bool:
    """A form is known by its hidden fields, such as an entity's id, and if it has none by its address."""
    editable = {*_OF_THE_PAGE, *(read_shown(sent) or ())}
    hidden = {each.name: each.value for each in form.xpath(".//input[@type='hidden']") if each.name in sent}
    same = [sent[name] == value for name, value in hidden.items() if not (name in editable or name.startswith(_LABEL))]
    has_its_fields = "shown" in hidden or any(each.name in sent for each in form.xpath(_CONTROLS))
    addresses = (unquote(urlsplit(each).path) for each in form.xpath("@action | .//@formaction"))
    return has_its_fields and (all(same) if same else any(each.endswith(action) for each in addresses))


def _fill(form: _Element, sent: Mapping[str, str]) -> bool:
    """Answers whether anything differs. A field that was left alone shows what is saved now."""
    shown, controls = read_shown(sent), form.xpath(_CONTROLS)
    edited = {each.name for each in controls if shown is None or digest_of(sent.get(each.name)) != shown.get(each.name)}
    changed = [each for each in controls if each.name in edited and _set(each, sent.get(each.name, ""))]
    for control in changed:
        form.set("data-refilled", "")
        for details in control.iterancestors("details"):
            details.set("open", "")
    if shown is not None:
        # An edit is still of the value that its user saw, so that saving it notices a conflict.
        for field in form.xpath(".//input[@name='shown']"):
            fresh = read_shown({"shown": field.value}) or {}
            field.value = write_shown({**fresh, **{name: shown.get(name) for name in edited}})
    return bool(changed)


def _set(control: _Element, value: str) -> bool:
    """Answers whether that changed it."""
    if control.tag == "select":
        options = list(control.iter("option"))
        chosen = next((each for each in options if each.get("value", each.text or "") == value), None)
        if chosen is None or chosen is next((each for each in options if "selected" in each.attrib), options[0]):
            return False
        for option in options:
            _switch(option, "selected", option is chosen)
        return True
    if control.get("type") in ("checkbox", "radio"):
        return _switch(control, "checked", control.get("value", "on") == value)
    if control.tag == "textarea":
        # A browser drops one line break after the tag.
        before, control.text = (control.text or "").removeprefix("\n"), "\n" + value
    else:
        before, control.attrib["value"] = control.get("value", ""), value
    return bool(before != value)


def _switch(element: _Element, attribute: str, is_on: bool) -> bool:
    was_on = element.attrib.pop(attribute, None) is not None
    if is_on:
        element.set(attribute, "")
    return was_on != is_on


def _notice(text: str) -> _Element:
    return html.fragment_fromstring(_NOTICE.format(text))
