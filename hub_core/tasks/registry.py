"""The types of task: what runs each, and what people may do to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from hub_core.tasks.running import Handler

USUAL_ACTIONS = {"cancel": "Cancel", "reschedule": "Reschedule", "retry": "Run again", "archive": "Archive"}


@dataclass(frozen=True)
class TaskType:
    name: str
    label: str
    handler: Handler | None
    """None for a task that only a person can finish."""
    actions: Mapping[str, str] = field(default_factory=lambda: USUAL_ACTIONS)
    """The allowed actions, each with its label."""


TaskTypes = Mapping[str, TaskType]
