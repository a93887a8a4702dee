"""What signing costs."""

from statistics import median

from benchmarks.paths import APOLLO, _arrivals_per_second, _event
from benchmarks.rig import Rig
from benchmarks.sizes import ROUNDS
from benchmarks.wire import Relay
from mail_dispatch.dkim.keys import make_key


async def mail_with_dkim(rig: Rig, count: int = 4000) -> str:
    make_key(key_file := rig.folder / "dkim.pem")
    await rig.add_readers(APOLLO, count)

    async def rate(key: str) -> float:
        await rig.restart(STARFEED_DKIM_KEY_FILE=key)
        mails = await _arrivals_per_second(rig.mails, count, rig.api("POST", "/events", _event()))
        assert (b"DKIM-Signature:" in Relay.message) == bool(key)
        return mails

    pairs = [(await rate(str(key_file)), await rate("")) for _ in range(ROUNDS)]
    on, off = (median(rates) for rates in zip(*pairs, strict=True))
    return f"{on:,.0f}/s with a 2048-bit key, {off:,.0f}/s unsigned, share {on / off:.2f}"


ALL = (mail_with_dkim,)
