"""Flask-WebSub on Celery, with a Redis of its own as the broker."""

from benchmarks.peers import gunicorn
from benchmarks.peers.install import Programs
from benchmarks.peers.ours import FEED_PATH
from benchmarks.peers.work import CALLBACKS, CORES, Contestant, sending
from benchmarks.processes import free_port
from benchmarks.rig import Rig
from benchmarks.wire import Callback

ON_DISK = {
    "Flask-WebSub": (
        "Subscriptions in SQLite, and waiting pushes in Redis, whose log is synced every second. No record of a push.",
        "Nothing if a worker is killed, though its pushes wait an hour. Up to a second of the queue in a power cut.",
    )
}


async def websub(rig: Rig, programs: Programs) -> Contestant:
    """Sends the body of Starfeed's last push."""
    redis_port = free_port()
    redis = [programs.redis, "--bind", "127.0.0.1", "--port", redis_port, "--save", "", "--appendonly", "yes"]
    await rig.launch(redis, {}, redis_port, cwd=rig.folder)
    env = {"BROKER_URL": f"redis://127.0.0.1:{redis_port}"}
    port = await gunicorn.serve(rig, programs, "websub_site", **env)
    worker = [programs.python, "-m", "celery", "-q", "-A", "websub_site.celery", "worker", f"--concurrency={2 * CORES}"]
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    await rig.launch([*worker, *alone], gunicorn.site_environment(rig) | env | {"PYTHONWARNINGS": "ignore"})
    topic = f"http://127.0.0.1:{rig.port}{FEED_PATH}"
    await rig.subscribe(port, topic, CALLBACKS)

    async def publish() -> None:
        await rig.request("POST", "/publish", port, params={"topic": topic}, data=Callback.body)

    return Contestant("Flask-WebSub", "peer", sending(rig.pushes, CALLBACKS, publish))
