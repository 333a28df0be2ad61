"""The API's operations on all that a GM has."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

from starlette.requests import Request
from starlette.responses import Response

from upcard.play import Database, gms, tables
from upcard.web.routes import front
from upcard.web.routes.api.operations import Body, Operation, admit, answer, download, read
from upcard.web.routes.api.tables import EXPORT_SECONDS
from upcard.web.security import cookies
from upcard.web.security.bodies import body_of
from upcard.web.state import state_of


@dataclass(frozen=True)
class GmKey:
    key: str


@dataclass(frozen=True)
class Imported:
    """The first table that came in, if any did, and a sentence about it all."""

    name: str | None
    id: int | None
    note: str
    everything: bool
    """The export was of all that a GM has, and not of one table."""


@dataclass(frozen=True)
class Wanted:
    kind: Literal["table", "monster", "encounter"]
    id: int


@dataclass(frozen=True)
class Noted:
    note: str


async def new_gm(request: Request) -> Response:
    """Become a GM on this host, and get your key. It is shown only this once."""
    return answer(GmKey((await front.new_gm(request)).key), 201)


async def delete_gm(request: Request) -> Response:
    """Delete all that you have on this host, for good."""
    key = admit(request, gm=True)
    await state_of(request).work_on_store(key, gms.delete, EXPORT_SECONDS)
    return cookies.forget_gm(request, Response(status_code=204))


async def change_gm_key(request: Request) -> Response:
    """Change the GM's key. Every other screen and program that has the old one is shut out."""
    key = await state_of(request).write(admit(request, gm=True), gms.change_key)
    changed = answer(GmKey(key.key))
    return changed if "authorization" in request.headers else cookies.hand_over(request, changed, key)


async def export_everything(request: Request) -> Response:
    """All your tables, monsters, encounters and pictures as one JSON file, with no keys."""
    key = admit(request, gm=True)
    return download(
        await state_of(request).work_on_store(key, tables.export_everything, EXPORT_SECONDS), "Everything"
    )


async def bring_in(request: Request) -> Response:
    """Bring in an export of either kind. It never replaces a table that has been played."""
    key = admit(request, gm=True)
    job = partial(_bring_in, await body_of(request, tables.EXPORT_BYTES))
    return answer(await state_of(request).work_on_store(key, job, EXPORT_SECONDS), 201)


def _bring_in(data: bytes, db: Database) -> Imported:
    brought = tables.bring_in(db, tables.read_export(data, "That file"))
    if not brought.tables:
        return Imported(None, None, brought.note, brought.everything)
    return Imported(brought.tables[0].name, brought.tables[0].id, brought.note, brought.everything)


async def list_deleted(request: Request) -> Response:
    """The tables, monsters and encounters that can still be brought back, newest first."""
    return answer(tables.deleted(state_of(request).db.of(admit(request, gm=True))))


async def bring_back(request: Request) -> Response:
    """Bring back a deleted table, monster or encounter."""
    key = admit(request, gm=True)
    wanted = await read(request, Wanted)
    return answer(
        Noted(await state_of(request).write(key, lambda db: tables.bring_back(db, wanted.kind, wanted.id)))
    )


OPERATIONS = [
    Operation("POST", "/api/gms", new_gm, gives=GmKey, status=201, keyless=True, host_only=True),
    Operation("DELETE", "/api/gm", delete_gm, status=204, host_only=True),
    Operation("POST", "/api/gm-key", change_gm_key, gives=GmKey),
    Operation("GET", "/api/export", export_everything, gives=Body.EXPORT),
    Operation("POST", "/api/imports", bring_in, Body.EXPORT, Imported, 201),
    Operation("GET", "/api/deleted", list_deleted, gives=list[tables.Deleted]),
    Operation("POST", "/api/deleted", bring_back, Wanted, Noted),
]
