"""What a race found."""

from dataclasses import dataclass, field
from statistics import median

from benchmarks.peers.work import Role


@dataclass
class Score:
    name: str
    role: Role
    rates: list[float] = field(default_factory=list)
    loads: list[float] = field(default_factory=list)
    """For each round, the part of a core that the load generator and the sinks took."""

    @property
    def rate(self) -> float:
        return median(self.rates)


@dataclass
class Result:
    title: str
    unit: str
    scores: list[Score]

    def best(self, role: Role) -> Score:
        return max((score for score in self.scores if score.role == role), key=lambda score: score.rate)

    def ratios(self, other: Score) -> list[float]:
        """Starfeed's rate over the other's, round by round."""
        return [ours / theirs for ours, theirs in zip(self.best("ours").rates, other.rates, strict=True)]
