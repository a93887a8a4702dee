"""The task API, in short calls."""

from hub_core.clock import rfc3339

APOLLO = "project/apollo"


class Desk:
    def __init__(self, hub):
        self.hub = hub

    def at(self, seconds):
        return rfc3339(self.hub.clock.now() + seconds)

    async def post(self, type="manual", entity=APOLLO, **fields):
        return (await self.hub.call("POST", "/tasks", {"type": type, "entity": entity, **fields}))["id"]

    async def hold(self, seconds, sender=APOLLO, **fields):
        """Answers the id of the publication's task."""
        event = {"sender": sender, "publish_at": self.at(seconds), **fields}
        return (await self.hub.call("POST", "/events", event))["task"]

    async def ask(self, assignees, event=None, **fields):
        event = {"sender": APOLLO, "title": "Launch", **(event or {})}
        return (await self.hub.call("POST", "/approvals", {"event": event, "assignees": assignees, **fields}))["id"]

    async def task(self, id):
        return await self.hub.call("GET", f"/tasks/{id}")

    async def do(self, action, id, **body):
        return await self.hub.call("POST", f"/tasks/{id}/{action}", body)

    async def status(self, action, id, **body):
        return (await self.hub.api("POST", f"/tasks/{id}/{action}", body)).status

    async def history(self, id):
        return [(entry["action"], entry["by"]) for entry in await self.hub.items(f"/audit?task={id}")][::-1]

    async def give_role(self, role, entity, *users):
        await self.hub.users(*users)
        for user in users:
            await self.hub.call("PUT", f"/users/{user}/memberships/{entity}", {"roles": [role], "follow": False})


def take_subjects(relay):
    """Of the mails since the last call, each with its reader."""
    mails, relay.mails[:] = relay.mails[:], []
    return sorted((mail.to.partition("@")[0], str(mail.message["Subject"])) for mail in mails)
