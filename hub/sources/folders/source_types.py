"""The source types `ftp` and `directory`."""

import ssl
from typing import Annotated, Any, Required

from pydantic import AfterValidator, StringConstraints, with_config
from typing_extensions import TypedDict

from hub.sources.credentials import refuse_hidden, shown_url, url_secrets
from hub.sources.folders.directory import Directory, check_path
from hub.sources.folders.ftp_address import check_ftp_url, parse_ftp_url
from hub.sources.folders.poller import FolderPoller, settling_time
from hub.sources.source import Source
from hub.sources.source_type import Findings, SourceDetails, SourceType
from hub_core.clock import MINUTE
from hub_core.db.database import Database
from hub_core.db.transaction import Tx
from hub_core.fields import EXACT, Identifier
from hub_core.links import Links
from hub_core.settings import Settings
from hub_core.times import Duration, iso_duration


def _check_authority(pem: str) -> str:
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(cadata=pem)
    except (ssl.SSLError, TypeError, ValueError):
        raise ValueError("must be one or more certificates in PEM form") from None
    return pem


@with_config(EXACT)
class FtpFields(TypedDict, total=False):
    url: Required[Annotated[str, AfterValidator(check_ftp_url)]]
    ca: Annotated[str, StringConstraints(max_length=20_000), AfterValidator(_check_authority)] | None
    settle: Duration | None


@with_config(EXACT)
class DirectoryFields(TypedDict, total=False):
    path: Required[Annotated[Identifier, AfterValidator(check_path)]]
    settle: Duration | None


def _complete_ftp(own: dict[str, Any]) -> dict[str, Any]:
    refuse_hidden(own["url"])
    return own


def _show_ftp(tx: Tx, source: Source) -> SourceDetails:
    return {
        "url": shown_url(source.settings["url"]),
        "has_ca": bool(source.settings.get("ca")),
        "settle": iso_duration(settling_time(source)),
    }


def _show_directory(tx: Tx, source: Source) -> SourceDetails:
    return {"path": source.settings["path"], "settle": iso_duration(settling_time(source))}


def folder_source_types(settings: Settings, database: Database, links: Links) -> list[SourceType]:
    poller = FolderPoller(database, links, settings.max_file_size)

    async def poll_ftp(source: Source) -> Findings:
        # Imported here, because most hubs have no FTP source.
        from hub.sources.folders.ftp import FtpFolder

        address = parse_ftp_url(source.settings["url"])
        return await poller.poll(source, FtpFolder(address, source.settings.get("ca"), settings.allow_networks))

    async def poll_directory(source: Source) -> Findings:
        return await poller.poll(source, Directory(settings.data_dir / "uploads", source.settings["path"]))

    return [
        SourceType(
            "ftp",
            "FTP folder",
            FtpFields,
            _show_ftp,
            poll_ftp,
            secrets=lambda own: url_secrets(own["url"]),
            complete=_complete_ftp,
        ),
        SourceType("directory", "upload directory", DirectoryFields, _show_directory, poll_directory, every=MINUTE),
    ]
