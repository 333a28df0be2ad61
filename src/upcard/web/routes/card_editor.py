"""Writing or correcting a monster card as text: in the bestiary, in an encounter or at the table.

The address says whose: `?monster=NAME`, `?copy=NAME`, `?encounter=NAME&line=ID`, or `?who=ID`.
With none of them, it is a new monster.
"""

from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import urlencode

import msgspec
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from upcard import limits
from upcard.errors import TooLate, Unknown, Unreadable
from upcard.play import encounters, library
from upcard.play.commands.library import WRITTEN, CorrectCard, EditEncounter
from upcard.rules.creatures.entry import Entry
from upcard.rules.lineup.as_entries import entry_of
from upcard.rules.viewer import GM
from upcard.screens.rendering import render
from upcard.web.pages import page_beside
from upcard.web.routes.bestiary import chosen_monster
from upcard.web.routes.encounter_editor import line_in, lines_of, with_line
from upcard.web.routes.jobs import asked
from upcard.web.visit import GM_PAGE, Visit, visit
from upcard.wording import entries as words

BLANK = """Cave Tyrant
Large monstrosity
AC 15
HP 90
Initiative +4
Speed 30 ft.
Str 18  Dex 14  Con 16  Int 6  Wis 12  Cha 8

Actions
Bite. Melee Attack Roll: +7, reach 5 ft. Hit: 13 (2d8 + 4) Piercing damage.
"""


class Draft(msgspec.Struct, frozen=True):
    text: str = ""
    save: bool = False
    was: str = ""
    """The text that the page began with. Only what has been changed in it is saved."""
    kind: bool = False
    """At the table, all of its kind get the card."""
    keep: bool = False


async def opening(request: Request) -> Response:
    return await visit(request).read(_page)


def _page(here: Visit) -> Response:
    from upcard.monsters.writing import write_stat_block

    entry, table = _original(here), here.views.saved.table
    if entry and "copy" in here.query:
        entry = replace(entry, name=f"My {entry.name}"[: limits.NAME])
    facts: dict[str, Any] = {"entry": entry, "query": here.query, "blank": BLANK, "alike": 0}
    if "who" in here.query:
        facts["alike"] = len(CorrectCard.alike(table, here.query["who"]))
    text = write_stat_block(entry) if entry else ""
    return page_beside(here, "pages/card_editor", text=text, **facts)


async def draft(request: Request) -> Response:
    """Gives the card as it would be, or once it is saved, where to go."""
    here, given = visit(request), await asked(request, Draft)
    here.pace()
    old = await here.read(_original)
    entry = await here.run_light(_rewritten, old, "" if "copy" in here.query else given.was, given.text)
    if given.save:
        if await visit(request).read(_original) != old:  # `here` keeps the table as it first read it
            raise TooLate("It was changed somewhere else just as you saved. Save again.")
        return JSONResponse({"go": here.base + await _save(here, entry, given)})
    return await here.read(partial(_preview, entry))


def _preview(entry: Entry, here: Visit) -> Response:
    edition = here.views.saved.table.settings.edition
    preview = render("pieces/card_preview", entry=entry, words=words, edition=edition)
    return JSONResponse({"card": preview})


def _original(here: Visit) -> Entry | None:
    query, table = here.query, here.views.saved.table
    if "who" in query:
        return entry_of(table, GM.find(table, query["who"], away=True))
    if "encounter" in query:
        return line_in(lines_of(encounters.get(here.db, query["encounter"])[1]), query.get("line", ""))
    if "monster" in query:
        return library.monster(here.db, query["monster"])
    if "copy" in query and (entry := chosen_monster(here, query["copy"])[0]) is None:
        raise Unknown("There is no such monster to copy.")
    return entry if "copy" in query else None


def _rewritten(old: Entry | None, was: str, text: str) -> Entry:
    """`old` is as it stands now, which may not be as it was when its text was written out."""
    from upcard.monsters.writing import write_stat_block

    new = _read(text)
    if old is None:
        return new
    written = {field: getattr(new, field) for field in (*WRITTEN, "stat_block")}
    written |= {
        "bonus": new.bonus or old.bonus,
        "kept_in": old.kept_in or (new.kept_in and not old.stat_block),
    }
    if was and was != (latest := write_stat_block(old)):
        before = _read(was)
        # A card holds its name too, and a new name is no correction.
        first, ours, theirs = (
            each.stat_block and replace(each.stat_block, name=old.name)
            for each in (before, new, _read(latest))
        )
        if len({first, ours, theirs}) == 3:
            raise TooLate("This card was corrected somewhere else. Copy your changes, and open it again.")
        written = {key: it for key, it in written.items() if getattr(new, key) != getattr(before, key)}
        if ours == first:
            written.pop("stat_block", None)
    return replace(old, **written)


def _read(text: str) -> Entry:
    from upcard.monsters.pasted import read_stat_blocks

    new, *others = read_stat_blocks(text)
    if others:
        raise Unreadable(
            f"That is {len(others) + 1} monsters. Paste several into the bestiary’s box instead."
        )
    return new


async def _save(here: Visit, entry: Entry, given: Draft) -> str:
    query = here.query
    if "who" in query:
        await here.perform(CorrectCard(query["who"], entry, given.kind, given.keep))
        return ""
    if "encounter" in query:
        name, entries = await here.read(lambda here: encounters.get(here.db, query["encounter"]))
        rows = tuple(with_line(lines_of(entries), query["line"], entry).values())
        seen = await here.run_light(encounters.version, entries)
        await here.perform(EditEncounter(name, entries=rows, seen=seen))
        return "/library?" + urlencode({"encounter": name})
    await here.write(partial(library.rewrite, old_name=query.get("monster"), entry=entry))
    return "/library/monsters?" + urlencode({"monster": entry.name})


routes = [
    Route(GM_PAGE + "/library/card", opening),
    Route(GM_PAGE + "/library/card", draft, methods=["POST"]),
]
