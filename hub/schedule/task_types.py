"""The types of task behind publication, approvals, alarms and the job queue."""

from hub.schedule.alarms import ALARM_TYPE
from hub.schedule.approvals import APPROVAL_TYPES
from hub.schedule.job_queue import JOB_TYPES
from hub.schedule.publication import PUBLICATION_TYPE

BUILT_IN_TYPES = (PUBLICATION_TYPE, *APPROVAL_TYPES, ALARM_TYPE, *JOB_TYPES)
