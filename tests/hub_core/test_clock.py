from random import Random

from hub_core.clock import as_datetime, iso_times


def test_times_are_written_as_isoformat_writes_them():
    random = Random(1)
    instants = [0, -1.5, 1.00001, 1.9999996, *(round(random.uniform(-1e9, 1e11), n % 8) for n in range(2000))]
    assert iso_times(instants) == [as_datetime(instant).isoformat() for instant in instants]
