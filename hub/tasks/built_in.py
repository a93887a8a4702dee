"""The types of task behind publication, approvals, alarms, the job queue and moved entities."""

from dataclasses import replace

from hub.approvals.requests import APPROVAL_TYPES
from hub.events.scheduled import PUBLICATION_TYPE
from hub.managers import mail_about, task_managers
from hub.reminders.records.moves import MOVES_TYPE
from hub.tasks.alarms import ALARM_TYPE
from hub.tasks.job_types import JOB_TYPES
from hub.tasks.messages import NOT_PUBLISHED
from hub_core.db.transaction import Row, Tx
from hub_core.entities.tree import Tree


def _tell_managers(tx: Tx, task: Row) -> None:
    mail_about(tx, task, NOT_PUBLISHED, task_managers(Tree(tx), task))


_PUBLICATION_TYPE = replace(PUBLICATION_TYPE, on_failed=_tell_managers)
BUILT_IN_TYPES = (_PUBLICATION_TYPE, *APPROVAL_TYPES, ALARM_TYPE, *JOB_TYPES, MOVES_TYPE)
