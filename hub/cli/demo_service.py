"""The process that `starfeed demo` runs."""

import asyncio

import click

from hub.app import open_hub
from hub.cli.service import listening
from hub.demo.director import Director
from hub.demo.isolation import emptied_folder
from hub.demo.site import add_demo, welcome
from hub.web.server import make_runner
from hub_core.settings import Settings


async def serve_demo(settings: Settings) -> None:
    with emptied_folder(settings.data_dir), Director(settings) as director:
        async with open_hub(settings) as hub:
            runner = make_runner(hub)
            add_demo(runner.app, director)
            async with listening(runner, settings) as stop:
                await director.seed()
                click.echo(welcome(settings))
                await asyncio.gather(hub.worker.run_until(stop), director.chatter_until(stop))
