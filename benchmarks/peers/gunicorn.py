"""Runs a module of sites/ with the peers' own Python."""

from pathlib import Path

from benchmarks.peers.install import Programs
from benchmarks.peers.work import CORES
from benchmarks.processes import free_port
from benchmarks.rig import Rig

# gunicorn's docs advise this many workers. Threaded ones keep connections alive, as the other servers do.
MANY_WORKERS = (f"--workers={2 * CORES + 1}", "--threads=2", "--keep-alive=60", "--reuse-port", "--http-parser=fast")


def site_environment(rig: Rig) -> dict[str, str]:
    return {"PYTHONPATH": str(Path(__file__).with_name("sites")), "HOME": str(rig.folder), "FOLDER": str(rig.folder)}


async def serve(rig: Rig, programs: Programs, site: str, *options: str, **env: str) -> int:
    port = free_port()
    command = [programs.python, "-m", "gunicorn", f"--bind=127.0.0.1:{port}", "--preload", "--log-level=warning"]
    await rig.launch([*command, "--timeout=300", *options, f"{site}:app"], site_environment(rig) | env, port)
    return port
