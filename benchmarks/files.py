"""A large file is uploaded, zipped and downloaded, while events keep coming in."""

import asyncio
import hashlib
import os
import random
import time
from collections.abc import AsyncIterator
from statistics import median

import aiohttp

from benchmarks.rig import KEY, Rig

MEGABYTES = int(os.environ.get("BENCHMARK_FILE_MB", 1000))


async def _noise() -> AsyncIterator[bytes]:
    # Its repeats lie too far apart for deflate to find.
    block = random.Random(1).randbytes(10**6)
    for _ in range(MEGABYTES):
        yield block


async def _keep_posting(rig: Rig, waits: list[float]) -> None:
    while True:
        start = time.perf_counter()
        await rig.api("POST", "/events", {"sender": "project/apollo"})
        waits.append(time.perf_counter() - start)
        await asyncio.sleep(0.05)


async def _download(rig: Rig, id: str) -> None:
    checksum = hashlib.sha256()
    url = f"http://127.0.0.1:{rig.port}/api/v1/files/{id}/content"
    async with aiohttp.request("GET", url, headers={"Authorization": f"Bearer {KEY}"}) as reply:
        async for block in reply.content.iter_any():
            checksum.update(block)
    stored = await rig.api("GET", f"/files/{id}")
    assert stored["sha256"] == checksum.hexdigest()
    assert stored["size"] > MEGABYTES * 10**6


async def large_file(rig: Rig) -> str:
    await rig.add_readers("project/apollo", 0)
    await rig.api("PUT", "/users/ann", {"email": "ann@example.org"})
    waits: list[float] = []
    posting = asyncio.create_task(_keep_posting(rig, waits))
    marks = [time.perf_counter()]

    await rig.request("POST", "/api/v1/files?name=model.bin", data=_noise())
    marks.append(time.perf_counter())
    files = [file["id"] for file in (await rig.api("GET", "/files"))["items"]]
    order = {"id": "t1", "entity": "contract/7", "type": "transmittal", "subject": "Model", "users": ["ann"]}
    rig.mails.expect(1)
    sent = await rig.api("POST", "/transmittals", order | {"files": files})
    while sent["state"] == "preparing" and not sent["error"]:
        await asyncio.sleep(0.1)
        sent = await rig.api("GET", "/transmittals/t1")
    await rig.mails.complete()
    marks.append(time.perf_counter())
    await _download(rig, sent["zip"])
    marks.append(time.perf_counter())
    posting.cancel()

    upload, pack, download = (marks[n + 1] - marks[n] for n in range(3))
    return (
        f"{MEGABYTES:,} MB: peak {rig.megabytes('VmHWM'):.0f} MB; upload {upload:.1f} s, ZIP and form {pack:.1f} s, "
        f"download {download:.1f} s; an event meanwhile {median(waits) * 1000:.0f} ms, "
        f"at worst {max(waits) * 1000:.0f} ms"
    )


ALL = [large_file]
