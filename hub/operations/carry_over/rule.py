"""A restore gives no access back: what was closed, taken back or deleted since a backup stays so."""

from collections.abc import Sequence

from hub.operations.carry_over import access, deletions, withdrawals
from hub.operations.carry_over.comparison import Comparison
from hub_core.db.transaction import Tx


def carry_over(restored: Tx, present: Tx, undelete: Sequence[str]) -> dict[str, list[str]]:
    """Both are databases of one installation. Answers, for each kind of change, what it was made to."""
    both, wanted = Comparison(restored, present), deletions.Undelete(undelete)
    deletions.delete_entities(both, wanted)
    deletions.delete_connections(both, wanted)
    access.end_memberships(both)
    access.narrow_entities(both)
    access.close_kept_events(both)
    access.end_subscriptions(both)
    access.remove_destinations(both)
    access.replace_addresses(both)
    access.replace_secrets(both)
    withdrawals.withdraw_transmittals(both)
    withdrawals.retract_events(both)
    withdrawals.repeat_corrections(both)
    withdrawals.repeat_corrections_of_held(both)
    withdrawals.erase_transactional_secrets(both)
    withdrawals.stop_tasks(both)
    # Last, when the withdrawn transmittals have let go of theirs.
    deletions.delete_files(both, wanted)
    wanted.refuse_unused()
    return dict(both.carried_over)
