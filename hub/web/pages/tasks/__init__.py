"""The pages under /tasks, for managers and admins: tasks, deadlines and reminders."""
