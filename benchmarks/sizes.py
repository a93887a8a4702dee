"""How big and how long the measurements are. The runner sets these variables before it imports any of them."""

import os

SCALE = float(os.environ.get("BENCHMARK_SCALE", 1))
ROUNDS = int(os.environ.get("BENCHMARK_ROUNDS", 5))
SOAK_SECONDS = float(os.environ.get("BENCHMARK_SOAK_SECONDS", 45 * SCALE))


def scaled(size: int) -> int:
    return max(1, round(size * SCALE))
