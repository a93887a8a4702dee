"""Times as people type them into forms."""

from datetime import datetime
from zoneinfo import ZoneInfo

from aiohttp import web
from typing_extensions import TypedDict

from hub.managers import FormError
from hub.web.app_keys import HUB
from hub.web.inputs import checked
from hub.web.pages.rendering.clock import ReaderClock
from hub.web.pages.rendering.language import page_language
from hub.web.pages.rendering.page import FORM, reader_zone
from hub_core.clock import rfc3339
from hub_core.fields import TimeZone


class _Zone(TypedDict, total=False):
    zone: TimeZone


def clock_of(request: web.Request) -> ReaderClock:
    """A form names the zone that it was shown in, which the profile may have left since."""
    zone = checked(_Zone, request.get(FORM, {})).get("zone", reader_zone(request))
    return ReaderClock(request.app[HUB].database.clock.now(), zone, page_language(request))


def wall_time(moment: str, zone: str) -> str:
    """RFC 3339 as the value of a datetime-local input."""
    local = datetime.fromisoformat(moment).astimezone(ZoneInfo(zone)).replace(tzinfo=None)
    return local.isoformat(timespec="seconds" if local.second else "minutes")


def read_wall_time(form: dict[str, str], field: str, clock: ReaderClock) -> str | None:
    """As RFC 3339, or None if it is still what the form showed, which the field FIELD_shown holds.

    What is shown lacks fractions of a second and the pass through a repeated hour, so reading it could shift it.
    """
    language, zone = clock.language, clock.zone
    try:
        typed = datetime.fromisoformat(form.get(field, ""))
    except ValueError:
        raise FormError(language.gettext("Enter a date and a time."), field) from None
    if typed.tzinfo or not 1972 <= typed.year < 8999:
        raise FormError(language.gettext("Enter a local time between the years 1972 and 8998."), field)
    if form.get(f"{field}_shown") in (typed.isoformat(), typed.isoformat().removesuffix(":00")):
        return None
    instant = typed.replace(tzinfo=zone).timestamp()
    if datetime.fromtimestamp(instant, zone).replace(tzinfo=None) != typed:
        skipped = language.gettext(
            "There is no %(time)s on that day in %(zone)s: the clocks skip it.",
            time=typed.time().isoformat("minutes"),
            zone=zone.key,
        )
        raise FormError(skipped, field)
    return rfc3339(instant)
