"""Tells which forge a request is from, and checks it in that forge's own way."""

import hmac
import json
from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple
from urllib.parse import parse_qsl

from hub.sources.git.payloads import Payload, read_gitea, read_github, read_gitlab, read_post_receive
from hub.sources.git.push import Push
from hub_core.errors import Unauthorized, Unreadable

# The most that GitHub sends.
_MAX_BYTES = 25 * 2**20
# Decoding a form takes many times its size.
_MAX_FORM_BYTES = 8 * 2**20
_MAX_UNCHECKED_FORM_BYTES = 2**20
_MAX_FORM_FIELDS = 20


class Forge(NamedTuple):
    proof_header: str
    proof: Literal["token", "signed body", "signed payload"]
    event_header: str
    read: Callable[[str, Payload], Push | str]

    def max_bytes(self, is_form: bool) -> int:
        if not is_form:
            return _MAX_BYTES
        return _MAX_UNCHECKED_FORM_BYTES if self.proof == "signed payload" else _MAX_FORM_BYTES


# Forgejo sends Gitea's headers too, and both send GitHub's, so the order matters.
_FORGES = (
    Forge("X-Forgejo-Signature", "signed payload", "X-Forgejo-Event", read_gitea),
    Forge("X-Gitea-Signature", "signed payload", "X-Gitea-Event", read_gitea),
    Forge("X-Hub-Signature-256", "signed body", "X-GitHub-Event", read_github),
    Forge("X-Gitlab-Token", "token", "X-Gitlab-Event", read_gitlab),
    Forge("X-Starfeed-Token", "token", "X-Starfeed-Event", read_post_receive),
)


def forge_of(headers: Mapping[str, str]) -> Forge:
    for forge in _FORGES:
        if headers.get(forge.proof_header):
            return forge
    raise Unauthorized("the request has no signature or token; give the forge this source's secret")


def authenticate(forge: Forge, headers: Mapping[str, str], body: bytes, is_form: bool, secret: str) -> None:
    expected = secret
    if forge.proof != "token":
        # In a form, GitHub signs the whole body, and Gitea the JSON within it.
        signed = _form(body).get("payload", "").encode() if is_form and forge.proof == "signed payload" else body
        expected = hmac.digest(secret.encode(), signed, "sha256").hex()
    if forge.proof == "signed body":
        expected = f"sha256={expected}"
    if not hmac.compare_digest(expected.encode(), headers[forge.proof_header].encode(errors="replace")):
        raise Unauthorized("does not match this source's secret", forge.proof_header)


def read_delivery(forge: Forge, headers: Mapping[str, str], body: bytes, is_form: bool) -> Push | str:
    event = headers.get(forge.event_header, "")
    form = _form(body) if is_form else {}
    if forge.read is read_post_receive:
        return forge.read(event, form)
    try:
        payload = json.loads(form.get("payload", "") if is_form else body.decode(errors="replace"))
    except (ValueError, RecursionError):
        payload = None
    if not isinstance(payload, dict):
        raise Unreadable("must be a JSON object", "payload" if is_form else "body")
    return forge.read(event, payload)


def _form(body: bytes) -> dict[str, str]:
    try:
        return dict(parse_qsl(body.decode(errors="replace"), max_num_fields=_MAX_FORM_FIELDS))
    except ValueError:
        return {}
