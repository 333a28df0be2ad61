"""Starting a fight, and adding to one, from what the GM types."""

from dataclasses import replace

from upcard import roster
from upcard.bot.replies import NEW_LINK, reply
from upcard.bot.showing.message import Message
from upcard.cards.ways import WayName
from upcard.errors import Illegal, Unknown
from upcard.play import Action, Database, NeedsRoom, channels, encounters, library
from upcard.play.channels import Caller, Visitor
from upcard.play.commands.library import AddEncounter, StartEncounter
from upcard.roster.typed import being_typed
from upcard.rules import moves
from upcard.rules.creatures.entry import Entry
from upcard.rules.lineup.make_room import RoomChoice
from upcard.text.cleaning import fold
from upcard.text.writing import listed


def deal(
    db: Database, caller: Caller, id: str, foes: str, way: WayName | None, room: RoomChoice | None
) -> Message:
    """A deal that is refused makes nobody the GM."""
    with db.writing():
        here, renewed = channels.as_gm(db, caller)
        if here.saved.table.round:
            raise Illegal("A fight is under way. Use /add to bring in more, or end it under the GM's “More”.")
        choice = [moves.Choose(way=way)] if way else []
        if name := _encounter(here, foes):
            here = here.after(here.perform([*choice])) if choice else here
            answer = _performed(here, StartEncounter(name, room), id)
        else:
            entries, note = _entries(here, foes)
            answer = _performed(here, [*choice, moves.Deal(entries, make_room=room)], id, note)
    return replace(answer, note=f"{NEW_LINK} {answer.note}") if renewed else answer


def add(db: Database, caller: Caller, id: str, foes: str, room: RoomChoice | None) -> Message:
    (here := channels.visit(db, caller.channel, caller.user)).require_gm()
    if name := _encounter(here, foes):
        return _performed(here, AddEncounter(name, make_room=room), id)
    entries, note = _entries(here, foes)
    return _performed(here, moves.Add(entries, make_room=room), id, note)


def suggestions(db: Database, caller: Caller, typed: str) -> list[str]:
    """The caller's own encounters, and ways to finish the last entry from their own bestiary."""
    own = channels.own_things(db, caller)
    saved = [name for name in (encounters.listing(own) if own else ()) if fold(typed) in fold(name)]
    found = channels.find(db, caller.channel)
    edition = channels.visit(db, caller.channel, None).saved.table.settings.edition if found else 2024
    before, count, name = being_typed(typed)
    bestiary = roster.Bestiary(edition, library.monsters(own) if own else [])
    monsters = bestiary.suggest(name, 7) if len(name.strip()) > 1 else []
    # Enter takes the first, so that must be what was typed.
    offered = [typed.strip(), *saved, *(before + count + it.name for it in monsters)]
    return [*dict.fromkeys(filter(None, offered))]


def _performed(here: Visitor, action: Action | list[moves.Move], id: str, note: str = "") -> Message:
    try:
        return reply(here, here.perform(action, id), note)
    except NeedsRoom as refusal:
        ways = f" Give the command again, with room: {listed(refusal.ways, 'or')}." * bool(refusal.ways)
        raise Illegal(f"{refusal}{ways}") from refusal


def _encounter(here: Visitor, typed: str) -> str | None:
    return next((name for name in encounters.listing(here.db) if fold(name) == fold(typed)), None)


def _entries(here: Visitor, typed: str) -> tuple[tuple[Entry, ...], str]:
    """With what the reader has to say of them."""
    if not typed.strip():
        return (), ""
    table = here.saved.table
    found = roster.place(
        roster.read_lines(typed, library.bestiary(here.db, table.settings.edition)), table, "foe"
    )
    if problems := [each.problem for each in found if each.problem]:
        raise Unknown(" ".join(problems[:3]))
    return tuple(each.entry for each in found), " ".join(note for each in found for note in each.notes)
