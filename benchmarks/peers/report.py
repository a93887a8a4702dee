"""The results as Markdown."""

from collections.abc import Iterable, Sequence
from statistics import median

from benchmarks.peers.races import ON_DISK
from benchmarks.peers.results import Result, Score

# Of a core. Past this, the contestant may have waited for the load generator or a sink.
_BUSY = 0.8


def markdown(results: list[Result]) -> str:
    names = {score.name for result in results for score in result.scores}
    tables = (
        _table(("Path", "Starfeed", "Best peer on disk", "Ratio", "Bare library", "Share"), map(_summary, results)),
        _table(
            ("Path", "Contestant", "Median a second", "Slowest to fastest round", "Load generator's CPU"),
            (_detail(result, score) for result in results for score in result.scores),
        ),
        _table(
            ("Contestant", "Keeps on disk", "Loses in a kill"),
            ((name, *facts) for name, facts in ON_DISK.items() if name in names),
        ),
    )
    return "\n\n".join(tables)


def _summary(result: Result) -> Sequence[str]:
    ours, peer, bare = result.best("ours"), result.best("peer"), result.best("bare")
    ratio, share = median(result.ratios(peer)), median(result.ratios(bare))
    against = f"{peer.name}, {peer.rate:,.0f}/s"
    return result.title, f"{ours.rate:,.0f}/s", against, f"{ratio:.1f}x", f"{bare.rate:,.0f}/s", f"{share:.2f}"


def _detail(result: Result, score: Score) -> Sequence[str]:
    load, spread = median(score.loads), f"{min(score.rates):,.0f} to {max(score.rates):,.0f}"
    warning = ", which may be the limit" if load > _BUSY else ""
    return result.title, score.name, f"{score.rate:,.0f}", spread, f"{load:.0%}{warning}"


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head, *lines = (f"| {' | '.join(row)} |" for row in (header, *rows))
    return "\n".join([head, "|---" * len(header) + "|", *lines])
