"""A Discord channel as a table: who is its GM, who has a seat, and how they come by that."""

from dataclasses import dataclass, field, replace

from upcard import limits
from upcard.errors import Forbidden, Illegal, Unknown
from upcard.play import gms, seats, tables
from upcard.play.performing import Action, Outcome, current, perform
from upcard.play.seats import Seating
from upcard.rules.moves import Move
from upcard.rules.viewer import GM, PLAYERS, Viewer
from upcard.store import channels, history, keys
from upcard.store import tables as stored_tables
from upcard.store.channels import Channel, Posted, by_table, due_a_nudge, find, note_posted
from upcard.store.connection import OWNER
from upcard.store.database import Database, Limits
from upcard.store.history import Saved
from upcard.store.key import Key
from upcard.text.cleaning import one_line

__all__ = [
    "Caller", "Channel", "Posted", "Visitor", "as_gm", "bring", "by_table", "close", "due_a_nudge", "find",
    "forget", "gm_key", "is_hosted", "leave", "leave_server", "note_posted", "open_store", "own_things",
    "seated", "set_pace", "visit",
]  # fmt: skip

WITHOUT_A_GM = 50
"""How many of one server's tables may be waiting for their first deal."""
LONGEST_NUDGE = 14 * 24
_ALWAYS = 2.0**40


@dataclass(frozen=True)
class Caller:
    """Who has pressed or typed, and where."""

    user: int
    channel: int
    server: int = 0
    place: str = ""
    """The channel's name, which a new table takes."""
    is_owner: bool = False
    """The bot is theirs, and so are the tables of the computer that it runs on."""
    secret: str = field(default="", repr=False)
    """What GMs' keys are sealed under. It is never stored."""


@dataclass(frozen=True)
class Visitor:
    """One user at a channel's table, as it stood when they came. With no user, it is the channel itself."""

    db: Database
    channel: Channel
    user: int | None
    saved: Saved
    seating: Seating
    users: dict[int, int]
    """By seat."""

    @property
    def is_gm(self) -> bool:
        return self.user is not None and self.user == self.channel.gm_user

    @property
    def seat(self) -> Key | None:
        own = (each for each in self.seating.keys if self.user and self.users.get(each.id) == self.user)
        return next(own, None)

    @property
    def viewer(self) -> Viewer:
        return GM if self.is_gm else self.seating.viewer(seat) if (seat := self.seat) else PLAYERS

    def require_gm(self) -> None:
        if not self.is_gm:
            nobody = " Whoever first uses /deal here is the GM." * (self.channel.gm_user is None)
            raise Forbidden(f"Only the GM can do that.{nobody}")

    def require_seat(self) -> Key:
        if not (seat := self.seat):
            raise Forbidden("You have no seat at this table. Use /join to take one.")
        return seat

    def perform(self, action: Action | list[Move], id: str | None = None) -> Outcome:
        """`perform` takes the lack of a key for the GM, so a stranger must never get as far as that."""
        return perform(self.db, self.saved.id, action, None if self.is_gm else self.require_seat(), id=id)

    def after(self, outcome: Outcome) -> "Visitor":
        return replace(self, saved=outcome.saved, seating=outcome.seating)


def open_store(url: str | None, *, hosted: bool, allowed: Limits, patience: float) -> Database:
    """A host's data or the usual file. Either way, the handle reaches nobody's things."""
    if url or hosted:
        return gms.open_host(url, limits=allowed, patience=patience)
    return Database(limits=allowed, patience=patience)


def is_hosted(db: Database) -> bool:
    return bool(db.url or db.recall("hosted"))


def visit(db: Database, channel: int, user: int | None) -> Visitor:
    if not (found := find(db, channel)):
        raise Unknown("There is no table in this channel. Use /join or /deal to start one.")
    db = _of_gm(db, found.gm)
    now, users = current(db, found.table_id), {seat: who for who, seat in channels.seats(db, channel).items()}
    return Visitor(db, found, user, now.saved, now.seating, users)


def own_things(db: Database, caller: Caller) -> Database | None:
    """The handle on what is theirs as a GM, if they have ever been one."""
    gm = OWNER if _owns_the_data(db, caller) else channels.gm_of(db, caller.user)
    return _of_gm(db, gm) if gm else None


def gm_key(db: Database, caller: Caller) -> tuple[Key, bool]:
    """Their key as a GM, and whether it has had to replace another. Call it while writing."""
    if _owns_the_data(db, caller):
        return keys.gm_key(_of_gm(db, OWNER)), False
    if key := channels.kept_key(db, caller.user, caller.secret):
        return key, False
    own = own_things(db, caller)
    key = keys.replace_lost_gm_key(own) if own else gms.create(db)
    channels.keep_key(db, caller.user, key, caller.secret)
    if own:
        history.touch(own)
    return key, bool(own)


def seated(db: Database, caller: Caller) -> Visitor:
    """The caller with a seat, unless they are the GM, at a table that may be new. Call it while writing."""
    if not find(db, caller.channel):
        if sum(each.gm_user is None for each in channels.on_server(db, caller.server)) >= WITHOUT_A_GM:
            raise Illegal("Too many tables on this server have no GM yet. Have the GM use /deal here first.")
        nobody = db.of(gms.create(db))
        channels.add(db, caller.channel, caller.server, tables.create(nobody, _name(caller)).id, None)
    here = visit(db, caller.channel, caller.user)
    if here.is_gm or here.seat:
        return here
    seat = seats.take_seat(here.db, here.saved.id)
    channels.add_player(db, caller.channel, caller.user, seat.id)
    _note_pace(here, seat.id, by_post=here.channel.by_post)
    return visit(db, caller.channel, caller.user)


def as_gm(db: Database, caller: Caller) -> tuple[Visitor, bool]:
    """The caller as the GM, which they become if there is none. The rest is as with `gm_key`."""
    found = find(db, caller.channel)
    if found and found.gm_user:
        (here := visit(db, caller.channel, caller.user)).require_gm()
        return here, False
    key, renewed = gm_key(db, caller)
    own = _of_gm(db, key.gm, key)
    with own.writing():
        if found:
            leave(db, caller.channel, caller.user)  # the GM plays everyone who has no player
            stored_tables.hand_over(db.of_gm(found.gm), found.table_id, own, _name(caller))
            channels.set_gm(db, found.id, caller.user)
        else:
            table = tables.create(own, stored_tables.unused_name(own, _name(caller)))
            channels.add(db, caller.channel, caller.server, table.id, caller.user)
    return visit(db, caller.channel, caller.user), renewed


def bring(db: Database, caller: Caller, name: str) -> Channel | None:
    """Show one of the caller's own tables here. It gives the channel that it has left, with its players."""
    with db.writing():
        if find(db, caller.channel):
            raise Illegal("This channel has a table already. Use /upcard close first, or another channel.")
        if not (own := own_things(db, caller)):
            raise Unknown("You have no tables yet. Use /deal to start one.")
        saved = tables.find(own, name)
        if left := find(db, channels.showing(db, saved.id) or 0):
            channels.move(db, left.id, caller.channel, caller.server, caller.user)
        else:
            channels.add(db, caller.channel, caller.server, saved.id, caller.user)
        return left


def set_pace(here: Visitor, *, by_post: bool, nudge_hours: int) -> None:
    here.require_gm()
    limits.within("The hours before a nudge", nudge_hours, 0, LONGEST_NUDGE)
    if nudge_hours and not by_post:
        raise Illegal("Only a table that plays by post has nudges.")
    with here.db.writing():
        channels.set_pace(here.db, here.channel.id, by_post, nudge_hours)
        for seat in here.users:
            _note_pace(here, seat, by_post=by_post)


def leave(db: Database, channel: int, user: int) -> None:
    """Give up a seat. Its heroes stay in the party."""
    here = visit(db, channel, user)
    if seat := here.seat:
        with here.db.writing():
            keys.revoke(here.db, seat.id)
            history.touch(here.db, here.saved.id)


def close(db: Database, channel: int) -> None:
    """Forget a channel. Its GM keeps the table, and one that never had a GM is deleted."""
    if found := find(db, channel):
        with (db := _of_gm(db, found.gm)).writing():
            channels.close(db, found.table_id)
            history.touch(db, found.table_id)
            if found.gm_user is None:
                gms.delete(db)


def leave_server(db: Database, server: int) -> None:
    for each in channels.on_server(db, server):
        close(db, each.id)


def forget(db: Database, user: int) -> list[Channel]:
    """Erase a user's id, and all that they have as a GM, for good. It gives the channels that knew them."""
    known_in = channels.of_user(db, user)
    for each in known_in:
        if each.gm_user == user:
            close(db, each.id)
        else:
            leave(db, each.id, user)
    if gm := channels.gm_of(db, user):
        gms.delete(db.of_gm(gm))
    return known_in


def _owns_the_data(db: Database, caller: Caller) -> bool:
    return caller.is_owner and not is_hosted(db)


def _of_gm(db: Database, gm: int, key: Key | None = None) -> Database:
    handle = db.of_gm(gm, key)
    if gm == OWNER:
        handle.limits = None
    return handle


def _name(caller: Caller) -> str:
    return one_line(caller.place)[: limits.NAME - 10].strip() or "Discord"


def _note_pace(here: Visitor, seat: int, *, by_post: bool) -> None:
    """Players draw their own cards, but by post that could hold the first turn up for days."""
    seats.change_state(here.db, here.saved.id, seat, in_discord=True, open_until=0 if by_post else _ALWAYS)
