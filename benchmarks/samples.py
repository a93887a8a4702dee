"""The events and users that measurements post."""

from typing import Any

APOLLO = "project/apollo"


def sample_event(sender: str | dict[str, str] = APOLLO, **fields: Any) -> dict[str, Any]:
    return {
        "sender": sender,
        "actor": "ann",
        "title": "Spec: new pricing section",
        "url": "https://app.example/spec",
        "summary": "The pricing section now covers yearly plans.",
        "payload": "Nine euros a month, or ninety a year. Please comment by Friday.",
        **fields,
    }


def unfollowed_events() -> list[dict[str, Any]]:
    return [sample_event(f"document/{n}", receivers=[f"folder/{n % 50}"]) for n in range(500)]


def public(key: str) -> dict[str, str]:
    return {"key": key, "visibility": "public"}


def readers(key: str, count: int, by: str = "stars") -> list[dict[str, Any]]:
    """For `POST /users`. No two entities share one."""
    name = key.replace("/", "-")
    return [{"id": f"{name}-{n}", "email": f"{name}-{n}@example.org", by: [key]} for n in range(count)]
