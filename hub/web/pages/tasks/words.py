"""The words that managers read in place of the codes of tasks, of their mail and of the audit log."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from hub.deadlines.tables import ACTION_LABELS
from hub.tasks.actions import Action
from hub.tasks.audit_search import Wording
from hub.tasks.console import ShownEntry, ShownTask
from hub.web.pages.forms.refusals import reworded
from hub.web.pages.rendering.clock import ReaderClock
from hub.web.pages.rendering.language import is_english
from hub.web.pages.tasks.notes import note_in
from hub_core import audit
from hub_core.i18n.language import Language, translatable
from hub_core.outbox.deliveries import SUPPRESSED
from hub_core.scheduler.task_type import TaskTypes
from hub_core.times import parse_duration

_RESTORE, _RESTORED = translatable("Restore"), translatable("Restored")
_STATES = {
    "created": translatable("New"),
    "in_progress": translatable("In progress"),
    "scheduled": translatable("Scheduled"),
    "resolved": translatable("Done"),
    "failed": translatable("Failed"),
    "cancelled": translatable("Cancelled"),
    "archived": translatable("Archived"),
}
_FLAGS = {"warning": translatable("Late"), "emergency": translatable("Emergency")}
_ACTIONS = {
    "alarms_set": translatable("Alarms set"),
    "approved": translatable("Approved"),
    "archived": translatable("Archived"),
    "cancelled": translatable("Cancelled"),
    "changed": translatable("Changed"),
    "claimed": translatable("Claimed"),
    "created": translatable("Created"),
    "deleted": translatable("Deleted"),
    "escalated": translatable("Escalated"),
    "expired": translatable("Expired"),
    audit.EXTENSION_CHANGED: translatable("Extension changed"),
    "failed": translatable("Failed"),
    "flagged": translatable("Marked late"),
    "offered": translatable("Ready to be claimed"),
    "recovered": translatable("Recovered"),
    "rejected": translatable("Rejected"),
    "released": translatable("Released"),
    "reminded": translatable("Reminded"),
    "rescheduled": translatable("Rescheduled"),
    # Translators: What was done to a task: it was opened again.
    "reset": translatable("Reset"),
    "resolved": translatable("Done"),
}
_AUTHORS = {
    audit.API: translatable("The app"),
    audit.ADMIN: translatable("An admin"),
    audit.SYSTEM: translatable("Starfeed"),
    audit.DELETED_USER: translatable("A deleted user"),
}
_FIELDS = {
    "actions": translatable("Actions"),
    "after": translatable("Remind after"),
    "comment": translatable("Comment"),
    "deadline": translatable("Deadline"),
    "due_at": translatable("Due"),
    "emergency_at": translatable("Emergency after"),
    "error": translatable("Error"),
    "every": translatable("Repeats every"),
    "flag": translatable("Alarm"),
    "people": translatable("People asked"),
    "remind_before": translatable("Remind before"),
    "result": translatable("Result"),
    "run_at": translatable("Planned for"),
    "state": translatable("Status"),
    "warn_at": translatable("Late after"),
}
_CODED: dict[str, Mapping[Any, str]] = {"state": _STATES, "flag": _FLAGS, "actions": ACTION_LABELS}
_DURATIONS = ("after", "every", "remind_before")
_NOT_MAILED = {
    "email_off": translatable("Switched mail off"),
    "no_address": translatable("No mail address"),
    SUPPRESSED: translatable("Address bounces, or is blocked"),
}
_MAIL_STATES = {
    "sent": translatable("Sent"),
    "saved": translatable("Saved on the hub, which has no mail server"),
    "failed": translatable("Failed"),
    "queued": translatable("Waiting"),
    "held": translatable("Waiting"),
    "skipped": translatable("No longer needed"),
}
_OF_REMINDER_KINDS = {
    # Translators: The type of a task. "reminder" is a kind of reminder, such as "Open records".
    "reminders": translatable("%(reminder)s: reminders"),
    "remind now": translatable("%(reminder)s: remind now"),
}
DONE: dict[Action, str] = {
    "approve": translatable("Approved."),
    "reject": translatable("Rejected."),
    "claim": translatable("Claimed."),
    "resolve": translatable("Marked done."),
    "fail": translatable("Marked failed."),
    "release": translatable("Released."),
    "reschedule": translatable("Rescheduled."),
    "retry": translatable("It is open again."),
    "cancel": translatable("Cancelled."),
    "archive": translatable("Archived."),
}
DONE_TO_SOME: dict[Action | None, str] = {
    "approve": translatable("Approved: %(done)s of %(ticked)s."),
    "reject": translatable("Rejected: %(done)s of %(ticked)s."),
    "claim": translatable("Claimed: %(done)s of %(ticked)s."),
    "resolve": translatable("Marked done: %(done)s of %(ticked)s."),
    "release": translatable("Released: %(done)s of %(ticked)s."),
    "retry": translatable("Open again: %(done)s of %(ticked)s."),
    "cancel": translatable("Cancelled: %(done)s of %(ticked)s."),
    "archive": translatable("Archived: %(done)s of %(ticked)s."),
    None: translatable("Marked read: %(done)s of %(ticked)s."),
}


@dataclass(frozen=True)
class TaskWords:
    clock: ReaderClock

    def action(self, task: ShownTask, name: str) -> str:
        is_restore = name == "retry" and task["is_cancelled"] and task["retry_at"] is not None
        return self._say(_RESTORE if is_restore else task["actions"][name])

    def title(self, task: ShownTask) -> str:
        """One that has none goes by its type."""
        title = task["title"] or task["type_label"]
        return self.type_label(title) if title == task["type_label"] else title

    def subject(self, entry: ShownEntry, types: TaskTypes) -> str:
        """The log calls a task with no title by its type's name, which only a reader of English can make out."""
        if (subject := entry["subject"]) in types and not is_english(self.clock.language):
            return self.type_label(types[subject].label)
        return subject

    def planned(self, task: ShownTask) -> str:
        """As the value of a datetime-local input."""
        return self.clock.local(task["run_at"]).strftime("%Y-%m-%dT%H:%M") if task["run_at"] else ""

    def type_label(self, label: str) -> str:
        kind, _, purpose = label.rpartition(": ")
        if sentence := _OF_REMINDER_KINDS.get(purpose):
            return self.clock.language.gettext(sentence, reminder=self._say(kind))
        return self._say(label)

    def note(self, note: str | None) -> str | None:
        return note and note_in(self.clock.language, note)

    def unchanged(self, cause: str) -> str:
        return reworded(self.clock.language, f"Nothing was changed: {cause}.", translatable("Nothing was changed."))

    def did(self, entry: ShownEntry) -> str:
        if entry["action"] == "reset" and (entry["before"] or {}).get("state") == "cancelled":
            return self._say(_RESTORED)
        return self._label(_ACTIONS, entry["action"])

    def who(self, entry: ShownEntry) -> str:
        return entry["by_name"] or self._say(_AUTHORS.get(entry["by"], _AUTHORS[audit.DELETED_USER]))

    def fields(self, values: Mapping[str, Any] | None) -> list[tuple[str, str]]:
        """An entry's `before` or `after`."""
        return [(self._label(_FIELDS, name), self._logged(name, value)) for name, value in (values or {}).items()]

    def duration(self, iso: str) -> str:
        return self.clock.language.duration(parse_duration(iso))

    def plain(self, value: Any) -> str:
        """Any JSON that an app has given."""
        language = self.clock.language
        if isinstance(value, bool):
            return language.gettext("Yes") if value else language.gettext("No")
        if value in (None, [], {}):
            return language.gettext("None")
        if isinstance(value, dict):
            return language.listed([f"{name} ({self.plain(each)})" for name, each in value.items()])
        return language.listed([self.plain(each) for each in value]) if isinstance(value, list) else str(value)

    def mail(self, counts: Mapping[tuple[str, str | None], int]) -> Counter[str]:
        """A task's mail, by what became of it."""
        merged = Counter[str]()
        for (state, reason), count in sorted(counts.items(), key=lambda each: -each[1]):
            label = _NOT_MAILED.get(reason or "") or _MAIL_STATES[state]
            merged[self._say(label)] += count
        return merged

    def _logged(self, name: str, value: Any) -> str:
        if isinstance(value, list) and value:
            return self.clock.language.listed([self._logged(name, each) for each in value])
        if name in ("result", "error") and isinstance(value, str):
            return note_in(self.clock.language, value)
        # A plug-in's rule may use these names for anything.
        with suppress(ValueError):
            if isinstance(value, str) and name.endswith("_at"):
                return self.clock.exact(value)
            if name in _DURATIONS:
                return self.duration(value)
        return self._label(_CODED[name], value) if name in _CODED and isinstance(value, str) else self.plain(value)

    def _label(self, labels: Mapping[str, str], code: str) -> str:
        return self._say(labels[code]) if code in labels else code.replace("_", " ").capitalize()

    def _say(self, label: str) -> str:
        return self.clock.language.gettext(label)


@lru_cache(maxsize=64)
def audit_wording(language: Language) -> Wording:
    """For searching the audit log by what its page shows."""

    def translated(*tables: Mapping[Any, str]) -> dict[str, str]:
        return {code: language.gettext(label) for labels in tables for code, label in labels.items()}

    actions = translated(_ACTIONS)
    actions["reset"] += " " + language.gettext(_RESTORED)
    return Wording(actions, translated(_AUTHORS), translated(_FIELDS, *_CODED.values()))


def done_to_some(language: Language, action: Action | None, done: int, ticked: int) -> str:
    report = [language.gettext(DONE_TO_SOME[action], done=done, ticked=ticked)]
    if done < ticked:
        report.append(language.gettext("The rest do not allow that now, and were left as they were."))
    return " ".join(report)
