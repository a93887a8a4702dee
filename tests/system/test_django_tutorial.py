"""The tutorial leads to the example app, whose own tests .ci/check-client runs."""

import shlex
import sys

import pytest

from tests.support.django_tutorial import PAGE, make_edits
from tests.support.guides import PRINTED_HUB, is_listening, write_programs
from tests.support.paths import ROOT
from tests.support.waiting import free_port, until

EXAMPLE = ROOT / "examples/django-tracker"
PYTHON = shlex.quote(sys.executable)
# The app borrows the tests' packages, so that nothing is downloaded. Another guide needs its usual port.
PROGRAMS = {
    "python3": "mkdir -p .venv/bin && touch .venv/bin/activate",
    "pip": "",
    "python": f'[ "$2" != runserver ] || set -- "$@" "$APP_PORT"\nexec {PYTHON} "$@"',
    "django-admin": f'exec {PYTHON} -m django "$@"',
    "pytest": f"exec {PYTHON} -m pytest",
}


def test_following_the_tutorial_gives_the_examples_files(tmp_path):
    names = make_edits(PAGE.read_text(), tmp_path)
    assert {f"tracker/{path.name}" for path in EXAMPLE.glob("tracker/[a-z]*.py")} <= names
    for name in names - {"tracker/settings.py"}:
        assert (tmp_path / name).read_text() == (EXAMPLE / name).read_text(), name
    added, whole = ((folder / "tracker/settings.py").read_text().splitlines() for folder in (tmp_path, EXAMPLE))
    assert set(added) <= set(whole)


@pytest.mark.guide("tutorial/django.md")
async def test_its_commands_make_an_app_that_reaches_the_hub(guide, tmp_path):
    await guide.run()
    write_programs(tmp_path / "bin", PROGRAMS)
    await guide.type("PATH=$HOME/bin:$PATH")
    await guide.run()
    make_edits(PAGE.read_text().replace(f"http://{PRINTED_HUB}", guide.hub.url), tmp_path / "tracker")
    await guide.run()
    # On a slow machine, the shell may have ended before its thread had sent all.
    await guide.type("python manage.py starfeed_outbox")
    assert {member["user"] for member in await guide.hub.items("/members/project/apollo")} == {"1", "2"}
    port = free_port()
    await guide.type(f"(export APP_PORT={port}; {guide.left.pop(0)}) >~/app.log 2>&1 &")
    await until(lambda: is_listening(port), 60)
    assert "Forgot your password?" in await guide.type(f"curl -L http://127.0.0.1:{port}")
    assert "1 passed" in await guide.run()
