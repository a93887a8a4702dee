"""Uploads, transmittals and their mail, for tests."""

import re
from io import BytesIO
from zipfile import ZipFile

from pypdf import PdfReader
from sqlalchemy import func, select

from hub_core.db.transaction import Tx

CONTRACT = "contract/7"


async def upload(hub, name="plan.dwg", content=b"lines"):
    return (await hub.call("POST", "/files", params={"name": name}, data=BytesIO(content)))["id"]


async def rows_in(hub, table):
    return await hub.parts.database.read(Tx.scalar, select(func.count()).select_from(table))


async def give_role(hub, user, *roles, entity=CONTRACT):
    await hub.users(user)
    await hub.call("PUT", f"/users/{user}/memberships/{entity}", {"roles": list(roles)})


async def order_for(hub, **fields):
    files = fields.get("files") or [await upload(hub)]
    return {
        "entity": CONTRACT,
        "type": "transmittal",
        "subject": "Plans",
        "files": files,
        "roles": ["reviewer"],
    } | fields


async def transmit(hub, **fields):
    return await hub.call("POST", "/transmittals", await order_for(hub, **fields))


async def outcomes(hub, transmittal):
    recipients = (await hub.call("GET", f"/transmittals/{transmittal['id']}"))["recipients"]
    return {each["user"]: each["delivery"]["reason"] or each["delivery"]["state"] for each in recipients}


def attached(mail):
    return {part.get_filename(): part.get_content() for part in mail.message.iter_attachments()}


def unzipped(content):
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def pdf_text(content):
    return "\n".join(page.extract_text() for page in PdfReader(BytesIO(content)).pages)


def form_text(mail):
    return pdf_text(next(content for name, content in attached(mail).items() if name.endswith(".pdf")))


def download_link(mail):
    return re.search(r"http\S+/download/\S+", mail.part())[0]
