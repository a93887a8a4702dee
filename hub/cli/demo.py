"""`starfeed demo`: a sample site that shares nothing with a real installation."""

import asyncio
import os
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from hub_core.settings import Settings


@click.command()
def demo() -> None:
    """Serve a sample site from ./starfeed-demo. It sends no real mail, and reads no setting but PORT."""
    from hub.cli import service
    from hub.demo.isolation import replace_settings

    replace_settings(os.environ)
    service.run(_serve)


async def _serve(settings: "Settings") -> None:
    from hub.app import open_hub
    from hub.cli.service import listening
    from hub.demo.director import Director
    from hub.demo.isolation import emptied_folder
    from hub.demo.site import add_demo, welcome
    from hub.web.server import make_runner

    with emptied_folder(settings.data_dir), Director(settings) as director:
        async with open_hub(settings) as hub:
            runner = make_runner(hub)
            add_demo(runner.app, director)
            async with listening(runner, settings) as stop:
                await director.seed()
                click.echo(welcome(settings))
                await asyncio.gather(hub.worker.run_until(stop), director.chatter_until(stop))
