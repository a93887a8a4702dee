"""Reaches the running hub that the settings name."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from hub.cli.output import UNREACHABLE
from hub_core.errors import CannotStart
from hub_core.settings import load_settings
from starfeed import Client, Refused, Unreachable


class _NoHub(click.ClickException):
    exit_code = UNREACHABLE


@contextmanager
def running_hub(retries: int = 2) -> Iterator[Client]:
    try:
        settings = load_settings()
        if not (settings.api_key or settings.key_file.exists()):
            raise CannotStart(f"STARFEED_API_KEY: it is not set, and there is no {settings.key_file}")
        key = settings.api_key or settings.key_file.read_text().strip()
        with Client(settings.public_url, key, retries=retries) as client:
            yield client
    except (CannotStart, Refused, PermissionError) as error:
        raise click.ClickException(str(error)) from None
    except Unreachable as error:
        raise _NoHub(str(error)) from None
