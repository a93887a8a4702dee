"""Every page of a reader or a manager."""

from hub.web.pages import entity, inbox, mail_settings, sign_in, stored_files, unsubscribe
from hub.web.pages.profile import exports, follows, language_choice, type_choices
from hub.web.pages.profile import page as profile
from hub.web.pages.tasks import actions, console, deadlines, remind

_PARTS = (
    *(entity, inbox, profile, type_choices, language_choice, follows, exports),
    *(sign_in, unsubscribe, mail_settings, stored_files),
    *(deadlines, remind, console, actions),
)
routes = [route for part in _PARTS for route in part.routes]
