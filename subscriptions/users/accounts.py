"""Users as the app writes and reads them."""

from collections.abc import Collection, Sequence
from typing import Annotated, Any, Literal, Required

from pydantic import (
    BeforeValidator,
    GetCoreSchemaHandler,
    GetPydanticSchema,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    with_config,
)
from pydantic_core import CoreSchema
from sqlalchemy import Select, select
from typing_extensions import TypedDict

from hub_core.db.bulk import text_of_id
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Tx
from hub_core.entities.changed_entities import note_changed
from hub_core.entities.editor import Editor, ensure_entities
from hub_core.entities.pair_lookup import Pair
from hub_core.entities.tables import memberships, users
from hub_core.entities.tree import Tree
from hub_core.errors import TooLarge, in_row, within
from hub_core.fields import EXACT, USER_PREFIX, Address, Identifier, Key, Name, check_key
from subscriptions.follows.store import editing_follows
from subscriptions.follows.tables import follows
from subscriptions.preferences.fields import Frequency, PreferenceFields, Push, QuietHours, TypeChoices
from subscriptions.preferences.store import change_preferences
from subscriptions.users.addresses import change_addresses
from subscriptions.users.memberships import MembershipFields, change_memberships, with_defaults
from subscriptions.users.people import Person, load_people

# To remove one takes as long as to add one, and other writes wait meanwhile.
MAX_REPLACED = 25_000

_STORED = select(users.c.id, users.c.name, users.c.email).where(one_of(users.c.id, "ids"))
_SET_NAME = users.update().where(one_of(users.c.id, "ids")).values(name=text_of_id("texts", users.c.id))
_STARS = select(follows.c.user_id, follows.c.entity_id).where(one_of(follows.c.user_id, "ids"), follows.c.starred)
_MEMBERSHIPS = select(memberships.c.user_id, memberships.c.entity_id).where(one_of(memberships.c.user_id, "ids"))

# Many apps store an empty string for a user who has no address.
_EMPTY_AS_NONE = BeforeValidator(
    lambda value: None if value == "" else value, json_schema_input_type=Address | Literal[""] | None
)


@with_config(EXACT)
class ListedMembership(MembershipFields, total=False):
    entity: Required[Key]


def _key_or_object(value: Any, check_object: ValidatorFunctionWrapHandler) -> Any:
    if isinstance(value, str):
        return check_key(value)
    if not isinstance(value, dict):
        raise ValueError("must be a key, or an object with an entity")
    return check_object(value)


def _schema_of_object(_: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
    return handler(ListedMembership)


# A plain union would report a bad object as "not a string".
_KeyOrMembership = Annotated[
    str | ListedMembership,
    GetPydanticSchema(_schema_of_object),
    WrapValidator(_key_or_object, json_schema_input_type=Key | ListedMembership),
]


@with_config(EXACT)
class UserFields(PreferenceFields, total=False):
    email: Annotated[Address | None, _EMPTY_AS_NONE]
    name: Name | None


@with_config(EXACT)
class UserWithTies(UserFields, total=False):
    id: Required[Identifier]
    stars: list[Key]
    memberships: list[_KeyOrMembership]


class User(TypedDict):
    id: str
    email: str | None
    name: str | None
    email_frequency: Frequency
    timezone: str
    locale: str | None
    digest_hour: str
    quiet_hours: QuietHours | None
    email_delay: str | None
    mention_frequency: Frequency
    push: Push
    by_type: dict[str, TypeChoices]


def describe_user(tx: Tx, user: str) -> User:
    """Follows a former id, which is how a caller learns the new one."""
    tree = Tree(tx)
    entity = tree.require(tree.current_key(USER_PREFIX + user))
    return user_json(entity.name, load_people(tx, [entity.id])[entity.id])


def user_json(id: str, person: Person) -> User:
    return {
        "id": id,
        "email": person.email,
        "name": person.name,
        "email_frequency": person.preferences["email_frequency"],
        "timezone": person.preferences["timezone"],
        "locale": person.preferences["locale"],
        "digest_hour": person.preferences["digest_hour"],
        "quiet_hours": person.preferences["quiet_hours"],
        "email_delay": person.preferences["email_delay"],
        "mention_frequency": person.preferences["mention_frequency"],
        "push": person.preferences["push"],
        "by_type": person.preferences["by_type"],
    }


def save_user(tx: Tx, user: str, fields: UserFields) -> User:
    [person] = ensure_entities(tx, USER_PREFIX + user)
    _save_fields(tx, {person.id: dict(fields)})
    return describe_user(tx, user)


def save_users(tx: Tx, batch: Sequence[UserWithTies], replace: bool = False) -> None:
    """With `replace`, a user's `stars` or `memberships`, where given, are all that the app has for them."""
    linked = [_key_of(each) for user in batch for each in (*user.get("stars", ()), *user.get("memberships", ()))]
    editor = Editor(tx, [*(USER_PREFIX + user["id"] for user in batch), *linked])
    given: dict[int, dict[str, Any]] = {}
    stars, joined = set[Pair](), dict[Pair, MembershipFields]()
    for index, user in enumerate(batch):
        with in_row(index):
            id = editor.ensure(USER_PREFIX + user["id"]).id
            given.setdefault(id, {}).update(user)
            with within("stars"):
                stars.update((id, editor.ensure(key).id) for key in user.get("stars", ()))
            with within("memberships"):
                for each in user.get("memberships", ()):
                    fields: MembershipFields = {} if isinstance(each, str) else each
                    joined.setdefault((id, editor.ensure(_key_of(each)).id), {}).update(fields)
    unstarred, left = set[Pair](), set[Pair]()
    if replace:
        unstarred = _others(tx, _STARS, [id for id in given if "stars" in given[id]], stars)
        left = _others(tx, _MEMBERSHIPS, [id for id in given if "memberships" in given[id]], joined)
        if len(linked) + len(unstarred) + len(left) > MAX_REPLACED:
            too_many = f"would list and remove more than {MAX_REPLACED:,} stars and memberships in all"
            raise TooLarge(f"{too_many}; send fewer users", "body")
        joined = {pair: with_defaults(fields) for pair, fields in joined.items()}
    editor.save()
    _save_fields(tx, given)
    change_memberships(tx, joined, left)
    with editing_follows(tx, stars | unstarred) as drafts:
        for pair in stars:
            drafts[pair].starred = True
        for pair in unstarred:
            drafts[pair].starred, drafts[pair].app = False, None


def _key_of(tie: str | ListedMembership) -> str:
    return tie if isinstance(tie, str) else tie["entity"]


def _others(tx: Tx, stored: Select[int, int], user_ids: Collection[int], kept: Collection[Pair]) -> set[Pair]:
    """It reads no more than it takes to tell that there are too many."""
    rows = tx.rows(stored.limit(MAX_REPLACED + 1), ids=user_ids)
    return {(user, entity) for user, entity in rows}.difference(kept)


def _save_fields(tx: Tx, given: dict[int, dict[str, Any]]) -> None:
    stored = tx.rows(_STORED, ids=given)

    def changes(name: str) -> dict[int, str | None]:
        old = {row.id: getattr(row, name) for row in stored}
        return {id: fields[name] for id, fields in given.items() if fields.get(name, old[id]) != old[id]}

    if texts := changes("name"):
        tx.execute(_SET_NAME, ids=texts, texts=texts)
        note_changed(tx, texts, "name")
    if addresses := changes("email"):
        change_addresses(tx, addresses)
    names = PreferenceFields.__annotations__.keys()
    chosen = {id: {name: fields[name] for name in names & fields.keys()} for id, fields in given.items()}
    change_preferences(tx, "app", {id: choices for id, choices in chosen.items() if choices})
