"""Reads the sample data in sample/. site.toml describes the form of a call."""

import json
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from string import Template
from typing import Any

from pydantic import BaseModel, ConfigDict

from hub_core.clock import rfc3339

_SAMPLE = Path(__file__).parent / "sample"


class _Exact(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Person(_Exact):
    name: str
    email: str
    timezone: str
    about: str


class Action(_Exact):
    label: str
    done: str
    calls: list[str]
    people: list[str] = []
    """Who is offered it. Empty means everyone."""


class Scene(_Exact):
    tab: str
    title: str
    entity: str
    intro: str
    steps: list[str]
    start: list[str] = []
    actions: dict[str, Action] = {}
    shows_settings: bool = False
    shows_room: bool = False

    @property
    def is_timed(self) -> bool:
        return any("$in" in call or "$next_minute" in call for call in self.start)


class Script(_Exact):
    people: dict[str, Person]
    seed: list[str]
    background_events: list[dict[str, Any]]
    scenes: dict[str, Scene]
    """The first is the home page."""


def load_script() -> Script:
    files = sorted((_SAMPLE / "scenes").glob("*.toml"))
    scenes = {file.stem.partition("-")[2]: tomllib.loads(file.read_text("utf-8")) for file in files}
    return Script(**tomllib.loads((_SAMPLE / "site.toml").read_text("utf-8")), scenes=scenes)


def parse_call(call: str, now: float, values: Mapping[str, object]) -> tuple[str, str, Any]:
    """The method, path and body."""
    timed = re.sub(r"\$in(\d+)s", lambda match: rfc3339(int(now) + int(match[1])), call)
    method, path, *body = Template(timed).substitute(values).split(maxsplit=2)
    return method, path, json.loads(body[0]) if body else None
