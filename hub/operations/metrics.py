"""The status in Prometheus's text format."""

from collections.abc import Iterator
from dataclasses import dataclass

from prometheus_client import CollectorRegistry, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from hub.delivery_log.search import STATES
from hub.operations.status import SIDE_PROBLEMS, STALL, Status, kind_of


def as_metrics(status: Status) -> bytes:
    registry = CollectorRegistry()
    registry.register(_StatusCollector(status))
    return generate_latest(registry)


@dataclass(eq=False)
class _StatusCollector(Collector):
    status: Status

    def collect(self) -> Iterator[Metric]:
        status = self.status
        yield CounterMetricFamily("starfeed_events", "Events stored.", status["events"])
        outcomes = CounterMetricFamily(
            "starfeed_delivery_outcomes", "Attempts, by the state that they left.", labels=["channel", "state"]
        )
        for channel, amounts in status["outcomes"].items():
            # Each is there from the start, so that the first failure shows as an increase.
            for state in STATES:
                outcomes.add_metric([channel, state], amounts.get(state, 0))
        yield outcomes

        queues, quotas = status["queues"].items(), status["quotas"]
        yield _gauge("queue_due", "Work that is due.", "queue", {name: q["due"] for name, q in queues})
        oldest = {name: queue["oldest_seconds"] for name, queue in queues}
        yield _gauge("queue_oldest_seconds", "How long the oldest work has been due.", "queue", oldest)
        yield _gauge("mail_quota_used", "Mails in the window.", "limit", {q["limit"]: q["used"] for q in quotas})
        yield _gauge("mail_quota_allowed", "The limit.", "limit", {q["limit"]: q["allowed"] for q in quotas})
        held_by = status["mail_held_by"]
        yield _gauge("mail_held", "1 while mail is held up.", "reason", {held_by: 1} if held_by else {})
        yield GaugeMetricFamily("starfeed_set_aside", "Deliveries that fan-out has set aside.", status["set_aside"])
        yield GaugeMetricFamily("starfeed_problems", "Problems that the status lists.", len(status["problems"]))
        kinds = [kind_of(problem) for problem in status["problems"]]
        by_kind: dict[str, float] = {kind: kinds.count(kind) for kind in (STALL, *SIDE_PROBLEMS)}
        yield _gauge("problems_by_kind", "The same, by their kind.", "kind", by_kind)
        if (seen := status["worker_seen_seconds"]) is not None:
            yield GaugeMetricFamily("starfeed_worker_seen_seconds", "Time since a worker was last seen.", seen)


def _gauge(name: str, meaning: str, label: str, values: dict[str, float]) -> Metric:
    gauge = GaugeMetricFamily(f"starfeed_{name}", meaning, labels=[label])
    for key, value in values.items():
        gauge.add_metric([key], value)
    return gauge
