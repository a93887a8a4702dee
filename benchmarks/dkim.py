"""What signing costs."""

from benchmarks.rig import Rig
from benchmarks.samples import APOLLO, sample_event
from benchmarks.sizes import ROUNDS
from benchmarks.timing import arrivals_per_second, share
from benchmarks.wire import Relay
from mail_dispatch.dkim.keys import make_key


async def mail_with_dkim(rig: Rig, count: int = 4000) -> str:
    make_key(key_file := rig.folder / "dkim.pem")
    await rig.add_readers(APOLLO, count)

    async def rate(key: str) -> float:
        await rig.restart(STARFEED_DKIM_KEY_FILE=key)
        mails = await arrivals_per_second(rig.mails, count, rig.api("POST", "/events", sample_event()))
        assert (b"DKIM-Signature:" in Relay.message) == bool(key)
        return mails

    pairs = [(await rate(str(key_file)), await rate("")) for _ in range(ROUNDS)]
    return f"with a 2048-bit key {share(pairs, 'unsigned')}"


ALL = (mail_with_dkim,)
