"""Puts the peers in a scratch folder, by package name. What is there already is used again."""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import click

_REQUIREMENTS = Path(__file__).with_name("requirements.txt")
_CONDA_PACKAGES = {"ntfy": "ntfy=2.21.0", "redis-server": "redis-server=7.2"}


class Programs(NamedTuple):
    python: Path
    ntfy: Path
    redis: Path


def install(scratch: Path) -> Programs:
    return Programs(_python(scratch / "python"), _program(scratch, "ntfy"), _program(scratch, "redis-server"))


def _python(folder: Path) -> Path:
    python, installed, wanted = folder / "bin/python", folder / "installed.txt", _REQUIREMENTS.read_text()
    if not installed.exists() or installed.read_text() != wanted:
        click.echo(f"Installing the Python peers in {folder}", err=True)
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([python, "-m", "pip", "install", "-q", "-r", _REQUIREMENTS], check=True, stdout=sys.stderr)
        installed.write_text(wanted)
    return python


def _program(scratch: Path, name: str) -> Path:
    path = Path(shutil.which(name) or scratch / name / "bin" / name)
    if not path.exists():
        if not shutil.which("micromamba"):
            raise click.ClickException(f"Put {name} on PATH, or micromamba, which installs it from conda-forge.")
        click.echo(f"Installing {name} in {scratch / name}", err=True)
        create = ["micromamba", "create", "-qy", "-p", scratch / name, "--override-channels", "-c", "conda-forge"]
        subprocess.run([*create, _CONDA_PACKAGES[name]], check=True, stdout=sys.stderr)
    return path
