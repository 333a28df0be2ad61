"""What a person types, pastes or drops, read into entries for them to look over."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import SystemRandom

import msgspec
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from upcard import roster
from upcard.play import library
from upcard.rules import limits
from upcard.rules.entry import Edition, Entry
from upcard.rules.errors import Unreadable
from upcard.rules.words import one_line
from upcard.web.rendering import page
from upcard.web.security.guard import body_of
from upcard.web.visit import GM_PAGE, PLAYER_PAGE, visit

_LAST_ENTRY = re.compile(r"(.*[,;]\s*|)(\d+\s*x?\s+|)(.*)", re.DOTALL)


def _read_file(
    data: bytes, name: str, edition: Edition, own: Sequence[Entry], party: bool
) -> list[roster.Found]:
    return roster.read_file(data, name, roster.Bestiary(edition, own), SystemRandom(), party=party)


def _in_party(found: roster.Found) -> roster.Found:
    return replace(found, entry=replace(found.entry, side=found.entry.side or "party"))


def _monstrous(found: roster.Found) -> bool:
    entry = found.entry
    looked_up = bool(found.working)
    return not entry.leader and (looked_up or entry.count > 1 or entry.hidden or entry.fixed is not None)


async def read(request: Request) -> Response:
    """Entries that need no second look come back as JSON. Anything else comes back as a dialog."""
    here, query = visit(request), request.query_params
    here.state.access.pace(here.key, here.table_id)
    gm, table = here.key.role == "gm", here.views.saved.table
    party, file = "party" in query or not gm, one_line(query.get("file", ""))[: limits.NAME]
    # The GM's own monsters are among the GM's secrets.
    edition, own = table.settings.edition, library.monsters(here.state.db) if gm else []
    if file or not gm:
        data = await body_of(request, limits.FILE_BYTES)
        job = partial(_read_file, data, file or "The file", edition, own, party)
        found = await here.state.workers.run(job, gm=gm)
    else:
        text = (await body_of(request)).decode(errors="replace")
        found = await asyncio.to_thread(roster.read_lines, text, roster.Bestiary(edition, own), party=party)
    if not found:
        raise Unreadable("There is nobody in that. Type something like “6 goblins” or “Aria +3”.")
    if party:
        # Where the box only happens to be on Party, “6 goblins” still means foes.
        sure = bool(file) or query.get("party") != "likely"
        found = [_in_party(each) if sure or not _monstrous(each) else each for each in found]
    sides = sorted({each.entry.side or "foe" for each in found})
    guessed = party and len(sides) > 1  # a villain who is taken for a hero would be on the TV at once
    if gm and not (file or guessed or "look" in query or any(each.problem for each in found)):
        notes = [f"{each.entry.name}: {note}" for each in found for note in each.notes]
        return JSONResponse({"entries": msgspec.to_builtins([each.entry for each in found]), "notes": notes})
    sections: dict[str, list[roster.Found]] = {}
    for each in found:
        sections.setdefault(each.section, []).append(each)
    context = {"sections": sections, "pick": roster.must_pick(found), "file": file, "gm": gm, "sides": sides}
    return await asyncio.to_thread(partial(page, "dialogs/found", 200, count=len(found), **context))


async def suggest(request: Request) -> Response:
    """Ways to finish the last entry in the box, from the bestiary."""
    here = visit(request)
    before, count, name = _LAST_ENTRY.match(request.query_params.get("q", "")[-2000:]).groups()  # type: ignore[union-attr]
    bestiary = library.bestiary(here.state.db, here.views.saved.table.settings.edition)
    monsters = bestiary.suggest(name, 7) if 2 <= len(name.strip()) <= limits.NAME else []
    return JSONResponse(
        [
            {
                "name": each.name,
                "about": f"{each.bonus}" + (f" · {each.hp} hp" if each.hp else ""),
                "text": f"{before}{count}{each.name}",
            }
            for each in monsters
        ]
    )


routes = [
    Route(GM_PAGE + "/suggestions", suggest),
    *(Route(path + "/read", read, methods=["POST"]) for path in (GM_PAGE, PLAYER_PAGE)),
]
