"""`python -m benchmarks [NAME ...]` runs all the measurements, or the named ones."""

import sys

import uvloop

from benchmarks.paths import ALL
from benchmarks.rig import fresh_rig


async def main(names: list[str]) -> None:
    paths = {path.__name__: path for path in ALL}
    if unknown := set(names) - paths.keys():
        sys.exit(f"No such measurement: {', '.join(unknown)}. There are: {', '.join(paths)}")
    for name in names or paths:
        async with fresh_rig() as rig:
            print(f"{name:20}{await paths[name](rig)}", flush=True)


uvloop.run(main(sys.argv[1:]))
