"""The hub finds a migrated subscription by its identity. If that ever changes, a new migration must follow it."""

import random
from importlib import import_module

from hub.websub.topics import identity_of

migration = import_module("hub.migrations.versions.0009_websub_subscriptions")
STARTS = ("https://hub.test/", "http://ann@bücher.test:81/", "http://[::1]:81/", "http://a b/", "http://ü:x/", "")
PIECES = (*'aZ0/?#&=@:[] "<>~%ü日\n', "%6F", "%6f", "%2f", "%C3%bc", "%7E", "%zz")


def test_the_migration_gives_the_identities_that_the_hub_looks_for():
    chance = random.Random(9)
    for _ in range(5000):
        topic, callback = (chance.choice(STARTS) + "".join(chance.choices(PIECES, k=6)) for _ in range(2))
        assert migration._identity_of(topic, callback) == identity_of(topic, callback), (topic, callback)
