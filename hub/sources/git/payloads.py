"""Reads what each forge posts."""

from dataclasses import replace
from typing import Any

from hub.sources.cleaning import clean_line, clean_url, object_at, objects_in
from hub.sources.git.push import BRANCHES, TAGS, Push, commit, person
from hub_core.errors import Unreadable
from hub_core.fields import MAX_NAME

Payload = dict[str, Any]
CONNECTED = "Starfeed is connected. Pushes will be announced."

# GitHub lists no more, and gives no total.
_MOST_GITHUB_COMMITS = 2048
_GITLAB_PUBLIC = 20


def read_github(event: str, payload: Payload) -> Push | str:
    """Like the other readers, it answers a push, or a sentence on why there is nothing to announce."""
    if event != "push":
        return CONNECTED if event == "ping" else _ignored(event)
    push = _hosted_push(payload, payload.get("compare"), None)
    return replace(
        push,
        forced=payload.get("forced") is True,
        may_be_more=len(push.commits) >= _MOST_GITHUB_COMMITS,
        pushed_at=str(object_at(payload, "repository").get("pushed_at")),
    )


def read_gitea(event: str, payload: Payload) -> Push | str:
    """Forgejo's payloads are the same."""
    if event == "delete":
        prefix = TAGS if payload.get("ref_type") == "tag" else BRANCHES
        ref = prefix + clean_line(payload.get("ref"), MAX_NAME).removeprefix(prefix)
        return _hosted_push(payload | {"ref": ref, "after": "0"}, None, None)
    if event != "push":
        return _ignored(event)
    push = _hosted_push(payload, payload.get("compare_url"), payload.get("total_commits"))
    # Its test delivery is a push that moves nothing.
    return CONNECTED if push.before == push.after else push


def read_gitlab(event: str, payload: Payload) -> Push | str:
    if payload.get("object_kind") not in ("push", "tag_push"):
        return _ignored(event)
    project = object_at(payload, "project")
    push = _push(payload, project.get("path_with_namespace"), payload.get("total_commits_count"))
    # Its test delivery lists the commit that it claims to start from, which no real push does.
    if any(each.id == push.before for each in push.commits):
        return CONNECTED
    url = clean_url(project.get("web_url"))
    return replace(
        push,
        is_public=project.get("visibility_level") == _GITLAB_PUBLIC,
        pusher=person(payload.get("user_name")),
        url=url,
        compare_url=clean_url(f"{url}/-/compare/{push.before}...{push.after}") if url and not push.created else None,
    )


def read_post_receive(event: str, form: Payload) -> Push | str:
    """The form that the hook beside this file posts."""
    prefix, total = form.get("commiturl"), str(form.get("total"))
    rows = [line.split("\t", 2) for line in str(form.get("log", "")).split("\n")]
    commits = [
        {"id": row[0], "author": {"name": row[1]}, "message": row[2], "url": prefix and f"{prefix}{row[0]}"}
        for row in rows
        if len(row) == 3
    ]
    count = int(total) if total.isdecimal() and len(total) < 10 else None
    push = _push(form | {"commits": commits}, form.get("repository"), count)
    is_public, forced = form.get("public") == "true", form.get("forced") == "true"
    return replace(push, is_public=is_public, forced=forced, pusher=person(form.get("pusher")))


def _hosted_push(payload: Payload, compare_url: Any, total: Any) -> Push:
    repository, pusher = object_at(payload, "repository"), object_at(payload, "pusher") or object_at(payload, "sender")
    # A repository that is not private may still be closed to the public, by its own setting or by its owner's.
    visibilities = (repository.get("visibility"), object_at(repository, "owner").get("visibility"))
    is_open = not repository.get("internal") and all(each in (None, "", "public") for each in visibilities)
    return replace(
        _push(payload, repository.get("full_name"), total),
        is_public=repository.get("private") is False and is_open,
        pusher=person(pusher.get("full_name") or pusher.get("name") or pusher.get("login")),
        url=clean_url(repository.get("html_url")),
        compare_url=clean_url(compare_url),
    )


def _push(payload: Payload, repository: Any, total: Any) -> Push:
    ref, after = clean_line(payload.get("ref"), MAX_NAME), clean_line(payload.get("after"), 64)
    if not (ref and after):
        raise Unreadable("is required in a push", "after" if ref else "ref")
    commits = [
        commit(each.get("id"), each.get("message"), object_at(each, "author").get("name"), each.get("url"))
        for each in objects_in(payload.get("commits"))
    ]
    # Gitea lists the newest first.
    if commits and commits[0].id == after:
        commits.reverse()
    total = max(total if isinstance(total, int) else 0, len(commits))
    name, before = clean_line(repository, MAX_NAME) or "repository", clean_line(payload.get("before"), 64)
    # Not every forge marks a force push, but only one can move a branch and add nothing.
    return Push(name, False, ref, before, after, commits[-_MOST_GITHUB_COMMITS:], total, forced=not total)


def _ignored(event: str) -> str:
    return f"Ignored: Starfeed announces pushes, and this is a {clean_line(event, 60) or 'nameless'} event."
