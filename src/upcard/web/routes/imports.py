"""Reading what a person types, pastes or drops, and suggesting monsters as they type."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, cast

import msgspec
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from upcard import limits
from upcard.errors import Unreadable
from upcard.play import Action, Database, library, load
from upcard.play.commands.library import EditEncounter, Keep, SaveEncounter
from upcard.play.decoding import encode
from upcard.roster import Bestiary
from upcard.roster.typed import being_typed
from upcard.rules.creatures.entry import Entry
from upcard.rules.moves import Add, Join
from upcard.rules.moves.edit import players_own
from upcard.screens.dialogs.review import Choices, Source, review
from upcard.web.security.bodies import MESSAGE_BYTES, body_of
from upcard.web.visit import GM_PAGE, PLAYER_PAGE, Visit, visit
from upcard.wording.entries import figures

SECONDS = 120
_TYPED_BYTES = 2_000
"""Up to this much is read in a thread, since starting a worker would take longer."""


class Answer(msgspec.Struct):
    """What `/read` gives. With neither `review` nor `move`, all is done."""

    review: str = ""
    """A dialog, for the person to look over."""
    move: dict[str, Any] | None = None
    """For the page to make, so that it shows as pending and can offer ways to make room."""
    note: str = ""
    first: str = ""
    """The name of the first that was taken."""


_Reviewed = tuple[Answer, Action | None]
"""The answer, and what is still to be done before it is given."""


async def read(request: Request) -> Response:
    """The body is the source. Before it come as many bytes of `Choices` as `?choices=` says."""
    here = visit(request)
    here.pace()
    gm = here.key.role == "gm"
    source, choices = _parts(here, await body_of(request, limits.FILE_BYTES + MESSAGE_BYTES))
    if not gm:
        choices = Choices("character", look=True, answers=choices.answers, take=choices.take, who=choices.who)
    if who := choices.who:
        await here.read(lambda here: here.viewer.own(here.views.saved.table, who, away=True))
    job = partial(_reviewed, source, choices, here.table_id, gm=gm)
    if gm and not source.file and len(source.data) <= _TYPED_BYTES:
        answer, action = await here.state.read(here.key, job)
    else:
        answer, action = await here.state.work_on_store(here.key, partial(_kept, job), SECONDS, "short")
    if action:
        answer.note = f"{(await here.perform(action)).note or ''} {answer.note}".strip()
    return Response(msgspec.json.encode(answer), media_type="application/json")


def _reviewed(source: Source, choices: Choices, table_id: int, db: Database, *, gm: bool) -> _Reviewed:
    table, to_keep = load(db, table_id).table, choices.purpose == "bestiary"
    edition = table.settings.edition
    # The GM's own monsters are secret. And one that is kept again takes nothing from the old one.
    bestiary = library.bestiary(db, edition) if gm and not to_keep else Bestiary(edition)
    seen = review(source, choices, table, library.monsters(db) if to_keep else [], bestiary)
    answer = Answer(seen.html, note=seen.note)
    if not seen.entries:
        return answer, None
    answer.first, action = seen.entries[0].name, _action(seen.entries, choices)
    if isinstance(action, Add | Join) and len(msgspec.json.encode(action)) < MESSAGE_BYTES - 1000:
        answer.move = encode(action)
        return answer, None
    return answer, action


def _kept(reviewing: Callable[[Database], _Reviewed], db: Database) -> _Reviewed:
    """A worker keeps monsters itself. As one command, thousands would hold up every table."""
    answer, action = reviewing(db)
    if not isinstance(action, Keep):
        return answer, action
    said = library.keep(db, cast(tuple[Entry, ...], action.entries), may_replace=action.replace)
    answer.note = f"{said} {answer.note}".strip()
    return answer, None


def _parts(here: Visit, body: bytes) -> tuple[Source, Choices]:
    try:
        length = min(abs(int(here.query.get("choices", 0))), MESSAGE_BYTES)
        choices = msgspec.json.decode(body[:length] or b"{}", type=Choices)
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise Unreadable("Upcard cannot read those choices. Reload the page and try again.") from None
    return Source(body[length:], here.query.get("file", "")[-200:]), choices


def _action(entries: tuple[Entry, ...], choices: Choices) -> Action:
    match choices.purpose:
        case "table":
            return Add(entries, choices.wait)
        case "character":
            return Join(players_own(entries[0]), confirmed=True)
        case "bestiary":
            return Keep(entries, replace=choices.replace)
        case "new-encounter":
            return SaveEncounter(choices.name, entries)
        case "encounter":
            return EditEncounter(choices.name, add=entries)


async def suggest(request: Request) -> Response:
    """Ways to finish the last entry in the box, from the bestiary."""
    return await visit(request).read(_suggestions)


def _suggestions(here: Visit) -> Response:
    before, count, name = being_typed(here.query.get("q", "")[-2000:])
    bestiary = Bestiary(here.views.saved.table.settings.edition, library.monsters(here.db))
    monsters = bestiary.suggest(name, 7) if 2 <= len(name.strip()) <= limits.NAME else []
    options = [
        {
            "name": each.name,
            "about": " · ".join(figures(replace(each, ac=None))),
            "text": before + count + each.name,
        }
        for each in monsters
    ]
    return JSONResponse(options)


routes = [
    Route(GM_PAGE + "/suggestions", suggest),
    *(Route(path + "/read", read, methods=["POST"]) for path in (GM_PAGE, PLAYER_PAGE)),
]
