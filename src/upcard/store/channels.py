"""Which Discord channel shows which table, and which of its users is which GM or has which seat."""

from dataclasses import dataclass

from upcard.store import keys
from upcard.store.connection import OWNER
from upcard.store.database import Database
from upcard.store.key import Key
from upcard.store.sealing import seal, unseal


@dataclass(frozen=True)
class Posted:
    """What the bot has last put in a channel."""

    message: int | None = None
    shown: str = ""
    """A digest of that message."""
    called: str = ""
    """The turns that have had their ping."""
    called_at: int | None = None
    """Seconds since 1970. None once they have had their nudge too."""


@dataclass(frozen=True)
class Channel:
    id: int
    table_id: int
    gm: int
    gm_user: int | None
    """Until somebody deals, the table is kept for a GM who is nobody."""
    by_post: bool
    nudge_hours: int
    posted: Posted


def find(db: Database, id: int) -> Channel | None:
    """This and the other ways to find channels look among those of every GM."""
    return next(iter(_where(db, "it.id = ?", id)), None)


def on_server(db: Database, server: int) -> list[Channel]:
    return _where(db, "server = ?", server)


def of_user(db: Database, user: int) -> list[Channel]:
    """Those where they are the GM, or have a seat."""
    seated = "SELECT channel FROM discord_players WHERE user_id = ?"
    return _where(db, f"(gm_user = ? OR it.id IN ({seated}))", user, user)


def by_table(db: Database) -> dict[int, int]:
    return dict(db.run("SELECT table_id, id FROM discord_channels"))


def showing(db: Database, table_id: int) -> int | None:
    id: int | None = db.one("SELECT id FROM discord_channels WHERE table_id = ?", table_id)
    return id


def due_a_nudge(db: Database, now: int) -> list[int]:
    sql = "SELECT id FROM discord_channels WHERE nudge_hours > 0 AND called_at + nudge_hours * 3600 <= ?"
    return [id for (id,) in db.run(sql, now)]


def _where(db: Database, which: str, *values: int) -> list[Channel]:
    rows = db.run(
        "SELECT it.id, table_id, gm_id, gm_user, by_post, nudge_hours, message, shown, called, called_at "
        f"FROM discord_channels AS it JOIN tables ON tables.id = table_id WHERE {which} AND deleted IS NULL",
        *values,
    )
    return [Channel(*row[:4], bool(row[4]), row[5], Posted(*row[6:])) for row in rows]  # type: ignore[call-arg]


def add(db: Database, id: int, server: int, table_id: int, gm_user: int | None) -> None:
    sql = "INSERT INTO discord_channels (id, server, table_id, gm_user) VALUES (?, ?, ?, ?)"
    db.run(sql, id, server, table_id, gm_user)


def move(db: Database, old: int, id: int, server: int, gm_user: int) -> None:
    sql = "UPDATE discord_channels SET id = ?, server = ?, gm_user = ?, message = NULL WHERE id = ?"
    db.run(sql, id, server, gm_user, old)


def set_gm(db: Database, id: int, user: int) -> None:
    db.run("UPDATE discord_channels SET gm_user = ? WHERE id = ?", user, id)


def set_pace(db: Database, id: int, by_post: bool, nudge_hours: int) -> None:
    sql = "UPDATE discord_channels SET by_post = ?, nudge_hours = ? WHERE id = ?"
    db.run(sql, int(by_post), nudge_hours, id)


def note_posted(db: Database, channel: Channel, posted: Posted) -> bool:
    """It gives whether the channel still has that table."""
    noted = db.run(
        "UPDATE discord_channels SET message = ?, shown = ?, called = ?, called_at = ? "
        "WHERE id = ? AND table_id = ? RETURNING id",
        *(posted.message, posted.shown, posted.called, posted.called_at, channel.id, channel.table_id),
    )
    return bool(noted)


def close(db: Database, table_id: int) -> None:
    """Forget a table's channel, if it has one. Its players' seats go too, and their heroes stay."""
    if id := showing(db, table_id):
        for seat in seats(db, id).values():
            keys.revoke(db, seat)
        db.run("DELETE FROM discord_channels WHERE id = ?", id)


def seats(db: Database, id: int) -> dict[int, int]:
    """By user."""
    return dict(db.run("SELECT user_id, seat FROM discord_players WHERE channel = ? ORDER BY seat", id))


def add_player(db: Database, id: int, user: int, seat: int) -> None:
    db.run("INSERT INTO discord_players VALUES (?, ?, ?)", id, user, seat)


def gm_of(db: Database, user: int) -> int | None:
    """The owner is never among these, since Discord says who that is."""
    gm: int | None = db.one("SELECT gm_id FROM discord_gms WHERE user_id = ? AND gm_id != ?", user, OWNER)
    return gm


def keep_key(db: Database, user: int, key: Key, secret: str) -> None:
    db.run(
        "INSERT INTO discord_gms VALUES (?, ?, ?, ?) "
        "ON CONFLICT (user_id) DO UPDATE SET digest = excluded.digest, sealed = excluded.sealed",
        *(user, key.gm, key.digest, seal(key.key, secret, key.digest)),
    )


def kept_key(db: Database, user: int, secret: str) -> Key | None:
    """None if the secret is another now, or the GM has changed their key since."""
    rows = db.run("SELECT sealed, digest FROM discord_gms WHERE user_id = ?", user)
    return keys.look_up(db, unseal(rows[0][0], secret, rows[0][1])) if rows else None
