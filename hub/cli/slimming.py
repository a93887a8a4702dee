"""Imports that a long-running hub can do without."""

import sys
from importlib import import_module
from types import ModuleType


def import_redis_without_jwt() -> None:
    """redis-py loads PyJWT, and `cryptography` with it: 9 MB, for a sign-in that no URL can ask for."""
    if "jwt" not in sys.modules:
        sys.modules["jwt"] = ModuleType("jwt")
        try:
            import_module("redis.asyncio")
        finally:
            del sys.modules["jwt"]
