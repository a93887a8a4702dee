"""What a page says of a refusal. The core words refusals for the API, in English."""

import re
from http import HTTPStatus

from hub.web.pages.rendering.language import is_english
from hub.web.problems import Problem
from hub_core.i18n.language import Language, translatable

# Those that a person can meet through a page's own forms, each as its detail reads when made a sentence.
_KNOWN = {
    translatable("The page that sent this is out of date, or is not this site's; load it again and retry."),
    translatable("This form was sent from another site."),
    translatable("This form was made for another sign-in; load its page again and retry."),
    translatable("The database cannot be used right now."),
    translatable("The request failed; the hub's log has the cause."),
    translatable("Only a manager may do that to this task."),
    translatable("That can be done to only one task at a time."),
    translatable("At most %(limit)s tasks can be changed at once."),
    translatable("There is no one to remind: no member has this deadline ahead and unfinished."),
    translatable("Nothing was changed: the app has retracted this task's event."),
    translatable("This is required."),
    translatable("This is required for a new deadline."),
    translatable("This must be a whole number."),
    translatable("This must be at least %(limit)s."),
    translatable("This must be at most %(limit)s."),
    translatable("This must be at most ten years."),
    translatable("This must have 1 to %(limit)s characters."),
    translatable("This must have at most %(limit)s characters."),
    translatable("This must have at most %(limit)s items."),
    translatable("This must not hold control characters."),
}
_LAST_NUMBER = re.compile(r"\d+(?:,\d{3})*(?=\D*$)")
_BY_STATUS = {
    HTTPStatus.FORBIDDEN: translatable("You may not do that."),
    HTTPStatus.CONFLICT: translatable("Something has changed meanwhile. Load the page again."),
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: translatable("That is too much to send at once."),
    HTTPStatus.UNPROCESSABLE_ENTITY: translatable("Something that you entered is not valid."),
    HTTPStatus.TOO_MANY_REQUESTS: translatable("That was asked for too often. Try again later."),
}
_OTHERWISE = translatable("That could not be done. Go back, and try again.")


def title_of_problem(language: Language, problem: Problem) -> str:
    return problem["title"] if is_english(language) else language.gettext("Error")


def cause_of_problem(language: Language, problem: Problem) -> str:
    detail = problem["detail"]
    vaguer = _BY_STATUS.get(HTTPStatus(problem["status"]), _OTHERWISE)
    return reworded(language, f"{detail[:1].upper()}{detail[1:]}.", vaguer)


def reworded(language: Language, english: str, vaguer: str) -> str:
    """A refusal that has no sentence of its own is given as `vaguer` to those who may not read English."""
    if english in _KNOWN:
        return language.gettext(english)
    if (number := _LAST_NUMBER.search(english)) and (known := _LAST_NUMBER.sub("%(limit)s", english)) in _KNOWN:
        return language.gettext(known, limit=language.number(int(number[0].replace(",", ""))))
    return english if is_english(language) else language.gettext(vaguer)
