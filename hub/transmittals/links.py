"""A recipient's link to the ZIP. It expires, and checks their access each time that it is opened."""

from hub.files.catalog import StoredFile, find_files
from hub.transmittals.recipients import admitted, stands
from hub.transmittals.register import find_transmittal
from hub_core.db.transaction import Tx
from hub_core.signing import Signer
from hub_core.user_tokens import generation_of

_PURPOSE = "transmittal"


def download_token(tx: Tx, signer: Signer, transmittal_id: int, user_id: int, expires_at: float) -> str:
    return signer.sign(_PURPOSE, transmittal_id, user_id, generation_of(tx, user_id), int(expires_at))


def open_download(tx: Tx, signer: Signer, token: str) -> StoredFile | None:
    if not (claim := signer.verify(_PURPOSE, token)):
        return None
    transmittal_id, user_id, generation, expires_at = claim
    row = find_transmittal(tx, transmittal_id)
    is_valid = tx.now < expires_at and generation == generation_of(tx, user_id)
    if is_valid and row and stands(tx, row) and admitted(tx, row, [user_id]):
        return find_files(tx, [row.zip]).get(row.zip)
    return None
