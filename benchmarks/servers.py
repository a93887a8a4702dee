"""An empty database on the PostgreSQL at TEST_DATABASE_URL, and the Redis at TEST_REDIS_URL without a hub's keys."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
import redis
from yarl import URL


@contextmanager
def fresh_servers() -> Iterator[dict[str, str]]:
    postgresql, redis_url = os.environ["TEST_DATABASE_URL"], os.environ["TEST_REDIS_URL"]
    with redis.Redis.from_url(redis_url) as client:
        for key in [*client.scan_iter("arq:*"), *client.scan_iter("starfeed:*")]:
            client.delete(key)
    name = f"starfeed_benchmark_{secrets.token_hex(6)}"
    with psycopg.connect(postgresql, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield {"DATABASE_URL": str(URL(postgresql).with_path(name, keep_query=True)), "REDIS_URL": redis_url}
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
