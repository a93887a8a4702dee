"""`starfeed demo`: a sample site that shares nothing with a real installation."""

import os

import click


@click.command()
def demo() -> None:
    """Serve a sample site from ./starfeed-demo. It sends no real mail, and reads no setting but PORT."""
    from hub.cli import service
    from hub.cli.demo_service import serve_demo
    from hub.demo.isolation import replace_settings

    replace_settings(os.environ)
    service.run(serve_demo)
