"""The ceiling for feed reads: nginx serves Starfeed's feed as a static file."""

import math
import re
import shutil

from benchmarks.peers.ours import FEED_PATH
from benchmarks.peers.work import SECONDS, Contestant, check_feed, reading
from benchmarks.processes import free_port, run
from benchmarks.rig import Rig

_NAME = "nginx, a static file"
ON_DISK = {_NAME: ("The file. It checks no access, and something else must write the file.", "Nothing.")}
# One process, as Starfeed has, which leaves a core to the load.
_CONFIG = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
http {
    access_log off; sendfile on; tcp_nopush on; open_file_cache max=10; keepalive_requests 100000000;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server { listen 127.0.0.1:%d; root .; default_type application/atom+xml; }
}"""


async def feed(rig: Rig) -> list[Contestant]:
    if not (nginx := shutil.which("nginx")):
        return []
    port, folder = free_port(), rig.folder / "nginx"
    folder.mkdir()
    (folder / "feed").write_bytes(await rig.request("GET", FEED_PATH))
    (folder / "nginx.conf").write_text(_CONFIG % port)
    await rig.launch([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"], {}, port)
    # nginx can outrun a load that Python makes.
    wrk = shutil.which("wrk")

    async def under_wrk() -> float:
        report = await run([wrk, "-t1", "-c32", f"-d{math.ceil(SECONDS)}s", f"http://127.0.0.1:{port}/feed"], {})
        if "Non-2xx" in report or "Socket errors" in report:
            raise RuntimeError(report)
        await check_feed(rig, port, "/feed")
        return float(re.findall(r"Requests/sec:\s*(\S+)", report)[0])

    return [Contestant(_NAME, "aside", under_wrk if wrk else reading(rig, port, "/feed"))]
