"""One subscription for all spellings of a topic, and its place among the tombstones."""

import hashlib
import re
from collections import defaultdict
from contextlib import suppress
from urllib.parse import quote, unquote

import sqlalchemy as sa
from alembic import op
from yarl import URL

revision = "0009"
down_revision = "0008"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
TERMS = ("topic", "callback", "secret", "is_legacy", "expires_at")
_columns = ("id", "identity", "former_identity", "feed_id", "cursor", *TERMS)
subscriptions = sa.table("websub_subscriptions", *map(sa.column, _columns))
verifications = sa.table("websub_verifications", *map(sa.column, ("id", "identity", "topic", "callback")))


def upgrade() -> None:
    op.add_column(subscriptions.name, sa.Column("told_position", ID, nullable=False, server_default="0"))
    op.add_column(subscriptions.name, sa.Column("told_seq", ID, nullable=False, server_default="0"))
    op.add_column(subscriptions.name, sa.Column("former_identity", sa.Text()))
    is_set = sa.text("former_identity IS NOT NULL")
    op.create_index(
        "websub_subscriptions_by_former_identity",
        subscriptions.name,
        ["former_identity"],
        sqlite_where=is_set,
        postgresql_where=is_set,
    )
    connection = op.get_bind()
    for row in connection.execute(sa.select(verifications)).all():
        if (identity := _identity_of(row.topic, row.callback)) != row.identity:
            connection.execute(verifications.update().filter_by(id=row.id).values(identity=identity))
    _merge_subscriptions(connection)


def _merge_subscriptions(connection: sa.Connection) -> None:
    spellings = defaultdict(list)
    for row in connection.execute(sa.select(subscriptions).order_by(subscriptions.c.expires_at.desc())):
        spellings[_identity_of(row.topic, row.callback)].append(row)
    for identity, rows in spellings.items():
        if [row.identity for row in rows] == [identity]:
            continue
        # The one that is furthest behind stays, so that nothing is missed, with the terms of the longest lease.
        longest = rows[0]
        kept = min((row for row in rows if row.feed_id == longest.feed_id), key=lambda row: row.cursor)
        others = [row.id for row in rows if row is not kept]
        connection.execute(subscriptions.delete().where(subscriptions.c.id.in_(others)))
        former = next(row.identity for row in rows if row.identity != identity)
        terms = {name: getattr(longest, name) for name in TERMS} | {"identity": identity, "former_identity": former}
        connection.execute(subscriptions.update().filter_by(id=kept.id).values(terms))


def _identity_of(topic: str, callback: str) -> str:
    """As the hub worked it out at this revision."""
    topic = topic.partition("#")[0]
    if not re.fullmatch(r"[!#-;=?-~]+", topic):
        [(start, host, rest), *_] = re.findall(r"((?:[^/?]*//(?:[^/?]*@)?)?)((?<=[/@])[^/?]*|)(.*)", topic, re.S)
        topic = _encoded(start) + _ascii_host(host) + _encoded(rest)
    return hashlib.sha256(re.sub("%[0-9A-Fa-f]{2}", _plain, f"{topic} {callback}").encode()).hexdigest()[:32]


def _ascii_host(host: str) -> str:
    if host.isascii():
        return host if re.fullmatch(r"\[[\w:.%-]+\](:\d*)?", host) else _encoded(host)
    with suppress(ValueError):
        host = URL(f"//{host}").raw_authority
    return _encoded(host)


def _encoded(text: str) -> str:
    return quote(re.sub("%(?![0-9A-Fa-f]{2})", "%25", text), safe="%!$&'()*+,;=:@/?")


def _plain(escape: re.Match[str]) -> str:
    character = unquote(escape[0])
    return character if re.fullmatch("[A-Za-z0-9._~-]", character) else escape[0].upper()
