"""A large file is uploaded, zipped and downloaded, while events keep coming in."""

import asyncio
import hashlib
import random
from collections.abc import AsyncIterator
from statistics import median

from benchmarks.rig import Rig
from benchmarks.samples import APOLLO
from benchmarks.sizes import FILE_MEGABYTES
from benchmarks.timing import meanwhile, milliseconds, peak


async def _noise() -> AsyncIterator[bytes]:
    # Its repeats lie too far apart for deflate to find.
    block = random.Random(1).randbytes(10**6)
    for _ in range(FILE_MEGABYTES):
        yield block


async def _transmit(rig: Rig, file: str) -> None:
    order = {"id": "t1", "entity": "contract/7", "type": "transmittal", "subject": "Model", "users": ["ann"]}
    rig.mails.expect(1)
    await rig.api("POST", "/transmittals", order | {"files": [file]})
    while (sent := await rig.api("GET", "/transmittals/t1"))["state"] == "preparing":
        assert not sent["error"], sent["error"]
        await asyncio.sleep(0.1)
    await rig.mails.complete()


async def _download(rig: Rig, file: str) -> None:
    checksum = hashlib.sha256()
    async with rig.session.get(f"http://127.0.0.1:{rig.port}/api/v1/files/{file}/content") as reply:
        async for block in reply.content.iter_any():
            checksum.update(block)
    stored = await rig.api("GET", f"/files/{file}")
    assert stored["sha256"] == checksum.hexdigest()
    assert stored["size"] > FILE_MEGABYTES * 10**6


async def large_file(rig: Rig) -> str:
    await rig.add_readers(APOLLO, 0)
    await rig.api("PUT", "/users/ann", {"email": "ann@example.org"})
    async with meanwhile(lambda: rig.api("POST", "/events", {"sender": APOLLO}), 0.05) as waits:
        upload = await milliseconds(rig.request("POST", "/api/v1/files?name=model.bin", data=_noise()))
        (file,) = (await rig.api("GET", "/files"))["items"]
        pack = await milliseconds(_transmit(rig, file["id"]))
        download = await milliseconds(_download(rig, (await rig.api("GET", "/transmittals/t1"))["zip"]))
    return (
        f"{FILE_MEGABYTES:,} MB: {peak(rig)}; upload {upload / 1000:.1f} s, ZIP and form {pack / 1000:.1f} s, "
        f"download {download / 1000:.1f} s; an event meanwhile {median(waits):.0f} ms, at worst {max(waits):.0f} ms"
    )


ALL = (large_file,)
