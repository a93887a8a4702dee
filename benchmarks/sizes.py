"""How big and how long the measurements are. The runner sets these variables before it imports any of them."""

import os

SCALE = float(os.environ.get("BENCHMARK_SCALE", 1))
ROUNDS = int(os.environ.get("BENCHMARK_ROUNDS", 5))
SOAK_SECONDS = float(os.environ.get("BENCHMARK_SOAK_SECONDS", 45 * SCALE))
FILE_MEGABYTES = int(os.environ.get("BENCHMARK_FILE_MB", max(1, round(1000 * SCALE))))


def scaled(size: int) -> int:
    return max(1, round(size * SCALE))


def tenth_and_all(size: int) -> tuple[int, int]:
    return max(size // 10, 1), size
