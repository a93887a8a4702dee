"""The process that `starfeed demo` runs."""

import asyncio

import click

from hub.app import open_hub
from hub.cli.service import listening
from hub.demo.isolation import emptied_folder
from hub.demo.sample_app import SampleApp
from hub.demo.site import add_demo, welcome
from hub.web.server import make_runner
from hub_core.settings import Settings


async def serve_demo(settings: Settings) -> None:
    with emptied_folder(settings.data_dir), SampleApp(settings) as sample_app:
        async with open_hub(settings) as hub:
            runner = make_runner(hub)
            add_demo(runner.app, sample_app)
            async with listening(runner, settings) as stop:
                await sample_app.seed()
                click.echo(welcome(settings))
                await asyncio.gather(hub.worker.run_until(stop), sample_app.post_background_events_until(stop))
