"""Looking after a channel's table: its pace, its link, taking it away, and being forgotten."""

from dataclasses import replace

from upcard.bot.replies import NEW_LINK, reply
from upcard.bot.showing.message import Control, Message, rows_of
from upcard.errors import Forbidden, Illegal
from upcard.play import Database, channels, tables
from upcard.play.channels import Caller, Channel
from upcard.play.commands.seats import RemovePlayer
from upcard.play.ids import id_of
from upcard.rules import moves
from upcard.rules.viewer import GM
from upcard.text.cleaning import fold
from upcard.text.writing import counted

FORGET = "forget"
_FILE_BYTES = 10 * 2**20


def own_tables(db: Database, caller: Caller, typed: str) -> list[str]:
    own = channels.own_things(db, caller)
    return [name for name in (tables.names(own).values() if own else ()) if fold(typed) in fold(name)]


def pace(db: Database, caller: Caller, *, by_post: bool, hours: int) -> Message:
    channels.set_pace(channels.visit(db, caller.channel, caller.user), by_post=by_post, nudge_hours=hours)
    nudge = f" A turn that has waited {counted(hours, 'hour')} gets one nudge." * bool(hours)
    return Message(note=f"Each turn pings its player.{nudge}" if by_post else "Nobody is pinged.")


def screen(db: Database, caller: Caller, address: str | None) -> Message:
    """`address` is the host's."""
    (here := channels.visit(db, caller.channel, caller.user)).require_gm()
    if not channels.is_hosted(db):
        if not caller.is_owner:
            raise Illegal("This bot runs on someone's own computer, whose screens are theirs alone.")
        return Message(note=f"Start Upcard on your computer, and choose the table “{here.saved.name}”.")
    if not address:
        raise Illegal("Whoever runs this bot has not given it the host's address.")
    with db.writing():
        key, renewed = channels.gm_key(db, caller)
    note = "This link opens all your tables, so keep it to yourself."
    note += " Your old link no longer works, and your tables' links are new." * renewed
    return Message(f"<{address}/enter/{key.key}?table={here.saved.id}>", note=note)


def export(db: Database, caller: Caller) -> Message:
    (here := channels.visit(db, caller.channel, caller.user)).require_gm()
    if len(data := tables.export(here.db, here.saved)) > _FILE_BYTES:
        raise Illegal("The table is too big for Discord to carry. Export it from the GM's screen.")
    return Message(files=(("table.upcard.json", data.decode()),), note="Any Upcard can import this file.")


def remove(db: Database, caller: Caller, id: str, name: str, *, player: bool) -> Message:
    """A combatant or, with `player`, only whoever plays them."""
    (here := channels.visit(db, caller.channel, caller.user)).require_gm()
    if not player:
        return reply(here, here.perform(moves.Remove((name,), for_good=True), id))
    with db.writing():
        key, renewed = channels.gm_key(db, caller)  # it seals the new join code
        here = replace(here, db=here.db.of(key))
        outcome = here.perform(RemovePlayer(id_of(here.saved.table, name, GM)), id)
    return reply(here, outcome, NEW_LINK * renewed)


def leave(db: Database, caller: Caller) -> Message:
    channels.visit(db, caller.channel, caller.user).require_seat()
    channels.leave(db, caller.channel, caller.user)
    return Message(note="You have left this table. Your hero stays in the party.")


def close(db: Database, caller: Caller, *, delete: bool, manages: bool) -> tuple[Channel, str]:
    """Whoever `manages` the channel may free it from a GM who has gone, but may not delete their table."""
    here = channels.visit(db, caller.channel, caller.user)
    if not here.is_gm and (delete or not manages):
        raise Forbidden("Only the GM can do that." if delete else "That takes the GM, or Manage Channels.")
    if delete:
        tables.delete(here.db, here.saved.id)
        return here.channel, f"{here.saved.name} is deleted."
    channels.close(db, caller.channel)
    kept = f" /upcard bring gets {here.saved.name} back, and its players then join again." * here.is_gm
    return here.channel, f"This channel has no table now.{kept}"


def ask_to_forget(db: Database, caller: Caller) -> Message:
    own = channels.own_things(db, caller)
    lost = (
        f", and erases your {counted(len(tables.names(own)), 'table')} for good" if own and own.limits else ""
    )
    note = f"This makes Upcard forget your Discord id, on every server. It frees your seats{lost}."
    return Message(rows=rows_of([Control("Forget me", FORGET, "danger")]), note=note)
