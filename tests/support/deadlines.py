"""A course on a hub whose clock moves."""

from hub_core.clock import rfc3339

ESSAY = "assignment/essay"


def later(hub, seconds):
    return rfc3339(hub.clock.now() + seconds)


async def put_deadline(hub, name, due_in=None, key=ESSAY, **fields):
    due = {} if due_in is None else {"due_at": later(hub, due_in)}
    return await hub.call("PUT", f"/deadlines/{name}/{key}", due | fields)


async def put_record(hub, id, user, type="review", entity=ESSAY, **fields):
    return await hub.call("PUT", f"/records/{id}", {"user": user, "entity": entity, "type": type, **fields})


async def state_of(hub, record):
    return (await hub.call("GET", f"/records/{record}"))["state"]


async def add_team(hub, name, *people, parent=ESSAY):
    """With a topic of the same name, which it holds."""
    await hub.entity(f"team/{name}", parent=parent)
    await hub.entity(f"topic/{name}", parent=parent, holder=f"team/{name}")
    await hub.users(*people, memberships=[f"team/{name}"])


async def mailed(hub, relay, after=0):
    """Move the clock, and answer who is mailed then. `relay.mails` holds just those mails."""
    relay.mails.clear()
    await hub.work(after=after)
    return relay.readers()
