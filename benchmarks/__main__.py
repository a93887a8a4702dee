"""`python -m benchmarks` runs the measurements, each on a fresh hub."""

import os
import sys
import time
import traceback

import click
import uvloop


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME or GROUP]...")
@click.option("--list", "only_list", is_flag=True, help="Name the groups and their measurements.")
@click.option("--scale", type=click.FloatRange(0, min_open=True), help="Multiplies every size.  [default: 1]")
@click.option("--rounds", type=click.IntRange(1), help="For measurements that take a median of rounds.  [default: 5]")
@click.option("--soak-seconds", type=click.FloatRange(1), help="The length of `soak`.  [default: 45]")
@click.option(
    "--servers", is_flag=True, help="Use the PostgreSQL at TEST_DATABASE_URL and the Redis at TEST_REDIS_URL."
)
def main(names: tuple[str, ...], only_list: bool, servers: bool, **sizes: float | None) -> None:
    """Run the named measurements and groups, or all of them. For the peers, run `python -m benchmarks.peers`."""
    os.environ.update({f"BENCHMARK_{name.upper()}": str(size) for name, size in sizes.items() if size})
    # Modules size themselves when they are imported.
    from benchmarks.catalogue import list_groups

    groups = list_groups()
    if unknown := set(names) - {name for group, members in groups.items() for name in (group, *members)}:
        raise click.UsageError(f"No such measurement or group: {', '.join(sorted(unknown))}. See --list.")
    if servers and not (os.environ.get("TEST_DATABASE_URL") and os.environ.get("TEST_REDIS_URL")):
        raise click.UsageError("--servers needs TEST_DATABASE_URL and TEST_REDIS_URL.")
    failed = []
    for group, members in groups.items():
        chosen = [name for name in members if not names or group in names or name in names]
        if chosen and only_list:
            click.echo(f"{group:12}{' '.join(chosen)}")
        elif chosen:
            failed += _run_group(group, chosen, servers)
    if failed:
        sys.exit(f"Failed: {' '.join(failed)}")


def _run_group(group: str, names: list[str], servers: bool) -> list[str]:
    """Answers the names of those that failed."""
    from benchmarks.catalogue import load_group
    from benchmarks.rig import Skipped, fresh_rig

    async def measure(name: str) -> str:
        async with fresh_rig(servers) as rig:
            return await measurements[name](rig)

    click.secho(group, bold=True)
    try:
        measurements = load_group(group)
    except Exception:
        traceback.print_exc()
        return names
    failed = []
    for name in names:
        start = time.perf_counter()
        try:
            line = uvloop.run(measure(name))
        except Skipped as reason:
            line = f"skipped: {reason}"
        except Exception as error:
            traceback.print_exc(limit=-4)
            failed.append(name)
            line = f"FAILED: {type(error).__name__} {error}"[:300]
        click.echo(f"  {name:22}{line}  [{time.perf_counter() - start:.0f} s]")
    return failed


main()
