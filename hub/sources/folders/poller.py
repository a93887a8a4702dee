"""One poll of a folder: stores the files that are new or changed and have stopped growing, and announces each."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from dataclasses import dataclass

from hub.events.input import EventInput, with_own_texts
from hub.files.catalog import StoredFile, discard_files
from hub.files.uses import keep_for_events
from hub.files.writing import check_size, store_file
from hub.sources.folders.file_state import FileStates, load_file_states, save_file_states, with_listing
from hub.sources.folders.walk import Entry, Folder, FolderError, Place, shown, walk
from hub.sources.seen_keys import short_key
from hub.sources.source import Source
from hub.sources.source_type import Findings
from hub_core.clock import DAY
from hub_core.db.database import Database
from hub_core.db.transaction import Tx
from hub_core.errors import TooLarge
from hub_core.fields import MAX_NAME
from hub_core.links import Links
from hub_core.phrases.phrase import phrase

_FILES_A_POLL = 200
_SECONDS_A_POLL = 30
_LEAST_SETTLING, _USUAL_SETTLING = 2, 10


def settling_time(source: Source) -> float:
    """How long a file must stay as it is."""
    return float(source.settings.get("settle") or min(max(source.every or 0, _LEAST_SETTLING), _USUAL_SETTLING))


def _key(place: Place) -> str:
    # A name on disk need not be valid text.
    return short_key(*map(ascii, place))


@dataclass(frozen=True)
class FolderPoller:
    database: Database
    links: Links
    max_file_size: int

    async def poll(self, source: Source, folder: Folder) -> Findings:
        clock, settle = self.database.clock, settling_time(source)
        before = await self.database.read(load_file_states, source.id)
        async with aclosing(folder):
            started = clock.now()
            files, problems = await walk(folder)
            after = with_listing(
                before, {_key(place): each.stamp for place, each in files.items()}, clock.now(), not problems
            )
            waiting = self._waiting(files, after, started, problems)
            settled = [place for place in waiting if started - after[_key(place)].since >= settle]
            # Those that failed go last, so that they cannot use up every poll.
            settled.sort(key=lambda place: (after[_key(place)].failed_at, files[place].changed, place))
            stored, untried = await self._fetch(folder, {place: files[place] for place in settled}, after, problems)
            # A file that was written to while it was read is not the file that had settled.
            later = (await walk(folder))[0] if stored else {}
        events, kept = list[EventInput](), dict[str, StoredFile]()
        for place, file in stored.items():
            if later.get(place) == files[place]:
                old = after[_key(place)]
                after[_key(place)] = old.taken(file.sha256, started, files[place].resolution)
                if file.sha256 != old.sha256:
                    events.append(self._event(source, place, file, is_new=old.sha256 is None))
                    kept[_event_id(file)] = file

        def store(tx: Tx, source: Source) -> list[EventInput]:
            save_file_states(tx, source.id, before, after)
            keep_for_events(tx, kept, source.entity_id)
            discard_files(tx, stored.values())
            return [event | {"sender": {"key": source.entity}} for event in events]

        has_more = any(not after[_key(place)].failed_at for place in untried)
        is_settling = len(waiting) > len(settled) and settle < (source.every or 0)
        problem = "; ".join(problems[:3]) + (f"; {len(problems) - 3} more" if problems[3:] else "")
        return Findings(store, problem=problem or None, again_in=0 if has_more else settle if is_settling else None)

    def _waiting(self, files: dict[Place, Entry], states: FileStates, now: float, problems: list[str]) -> list[Place]:
        waiting = []
        for place, entry in files.items():
            if states[_key(place)].is_wanted(now):
                try:
                    check_size(entry.size, self.max_file_size)
                    waiting.append(place)
                except TooLarge as refusal:
                    problems.append(f"{shown(place)}: {refusal}")
        return waiting

    async def _fetch(
        self, folder: Folder, settled: dict[Place, Entry], states: FileStates, problems: list[str]
    ) -> tuple[dict[Place, StoredFile], list[Place]]:
        """Answers what was stored, and what is left for the next poll."""
        stored: dict[Place, StoredFile] = {}
        clock = self.database.clock
        stop_at = clock.now() + _SECONDS_A_POLL
        for tried, (place, entry) in enumerate(settled.items()):
            if tried == _FILES_A_POLL or clock.now() > stop_at:
                return stored, list(settled)[tried:]
            name = shown(place[-1:])[-MAX_NAME:]
            try:
                async with aclosing(folder.read(place)) as blocks:
                    stored[place] = await store_file(self.database, name, _exactly(entry.size, blocks), keep_for=DAY)
            except FolderError as trouble:
                problems.append(f"{shown(place)}: {trouble}")
                states[_key(place)] = states[_key(place)]._replace(failed_at=clock.now())
        return stored, []

    def _event(self, source: Source, place: Place, file: StoredFile, is_new: bool) -> EventInput:
        event: EventInput = {
            "id": _event_id(file),
            "sender": {"key": source.entity},
            "update_type": "created" if is_new else "modified",
            "url": f"{self.links.base}/files/{file.public_id}",
        }
        return with_own_texts(
            event,
            title=phrase("new_file" if is_new else "changed_file", path=shown(place)[-900:]),
            summary=phrase("file", size=file.size, sha256=file.sha256),
        )


def _event_id(file: StoredFile) -> str:
    return f"file-{file.public_id}"


async def _exactly(size: int, blocks: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    async for block in blocks:
        if (size := size - len(block)) < 0:
            break
        yield block
    if size:
        raise FolderError("it is not of the size that was listed, and will be tried again")
