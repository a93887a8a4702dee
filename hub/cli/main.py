"""The `starfeed` command. Each command imports the service only when it runs, so that --help answers at once."""

import atexit
import gc

import click

from hub.cli import demo, dkim, events, health, keys, maintenance_commands, piped_mail

# Python's last collection would take a fifth of a short command's time, to free what the exit frees anyway.
atexit.register(gc.freeze)


@click.group(
    commands=[
        demo.demo,
        events.publish,
        events.tail,
        events.why,
        health.status,
        health.doctor,
        keys.keys,
        dkim.dkim_key,
        piped_mail.bounce,
        piped_mail.reply,
        maintenance_commands.import_,
        maintenance_commands.gc,
        maintenance_commands.backup,
        maintenance_commands.restore,
        maintenance_commands.move_to_postgresql,
    ]
)
@click.version_option(package_name="starfeed")
def main() -> None:
    """A newsfeed and notification hub. Settings come from the environment."""


@main.command()
@click.option("--no-worker", is_flag=True, help="Run the web server alone.")
def serve(no_worker: bool) -> None:
    """Migrate, then run the web server and the worker."""
    from hub.cli import service

    service.run(lambda settings: service.serve(settings, with_worker=not no_worker), stays=True)


@main.command()
@click.option("--once", is_flag=True, help="Do what is due, and exit.")
def worker(once: bool) -> None:
    """Run a worker alone. Needs REDIS_URL, except with --once."""
    from hub.cli import service

    service.run(service.work_once if once else service.work, stays=not once)


@main.command()
def migrate() -> None:
    """Bring the database to the current schema."""
    from hub.cli import service

    service.run(service.migrate)


@main.command()
def test_hub() -> None:
    """Serve an app's tests, for starfeed.testing. It reads no setting, and sends no real mail."""
    from hub.cli import hub_for_tests

    hub_for_tests.run()
