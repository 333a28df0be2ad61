"""No Discord id outlasts what it was kept for."""

import discord

from tests.bot.server import said
from upcard.play import backups, gms, tables
from upcard.store.backups import making, restoring

KEPT = ("discord_gms", "discord_channels", "discord_players")


def kept(server):
    return tuple(map(server.rows_in, KEPT))


async def forget(server, user):
    asking = await server.slash(user, "upcard forget")
    assert "forgotten" in said(await server.press(user, "Forget me", asking.response))


async def test_a_player_is_forgotten_and_their_hero_stays(hosted):
    await hosted.fight()
    await forget(hosted, hosted.ann)
    assert (kept(hosted), hosted.row("Aria").hp) == ((1, 1, 1), 27)
    assert "no seat" in said(await hosted.press(hosted.ann, "Draw"))


async def test_a_gm_is_warned_and_then_forgotten_with_all_their_things(hosted):
    await hosted.fight()
    assert "erases your 1 table for good" in said(await hosted.slash(hosted.gm, "upcard forget"))
    assert kept(hosted) == (1, 1, 2)
    await forget(hosted, hosted.gm)
    assert (kept(hosted), hosted.rows_in("tables"), hosted.public) == ((0, 0, 0), 0, [])


async def test_the_owner_is_forgotten_and_keeps_their_tables(server, upcard):
    server.bot.owner_id = server.gm.id
    await server.fight()
    await forget(server, server.gm)
    assert (kept(server), upcard("show", "--json", "--table", "ambush").json["round"]) == ((0, 0, 0), 1)


async def test_deleting_a_table_or_a_gm_elsewhere_deletes_their_ids(hosted):
    await hosted.fight()
    here = hosted.here
    tables.delete(here.db, here.saved.id)
    assert kept(hosted) == (1, 0, 0)
    assert "no table in this channel" in said(await hosted.press(hosted.gm, "Next"))
    await hosted.fight()
    gms.remove(here.db, here.db.gm)
    assert kept(hosted) == (0, 0, 0)


async def test_a_deleted_channel_and_a_server_that_is_left_are_forgotten(server):
    await server.fight()
    await server.ann.slash(other := server.guild.create_text_channel("other"), "join", hero="Aria +3")
    server.env.backend.delete_channel(other.id)
    await server.env.settle()
    assert (kept(server), server.rows_in("tables")) == ((1, 1, 2), 1)
    server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id)})
    await server.env.settle()
    assert (kept(server), server.rows_in("tables")) == ((1, 0, 0), 1)


async def test_whoever_manages_the_channel_frees_it_but_deletes_nothing(server):
    await server.fight()
    role = server.guild.create_role("Moderator", permissions=discord.Permissions(manage_channels=True))
    moderator = server.guild.add_member(server.env.create_user("moderator"), roles=[role])
    assert "Only the GM" in said(await server.slash(moderator, "upcard close", delete=True))
    await server.slash(moderator, "upcard close")
    assert (kept(server), server.public) == ((1, 0, 0), [])
    await server.slash(server.gm, "upcard bring", name="ambush")
    assert "Round 1" in server.text


async def test_a_host_moves_to_postgres_with_its_channels(server, postgres, monkeypatch):
    server.options["hosted"] = True
    await server.restart()
    await server.fight()
    assert gms.move_to_postgres(postgres.url) == 1
    monkeypatch.setenv("UPCARD_DATABASE", postgres.url)
    await server.restart()
    assert "· Aria" in said(await server.press(server.ann, "Draw"))
    assert server.db.url


async def test_a_backup_from_before_the_first_deal_keeps_the_party(server):
    await server.seat()
    making.make(server.db.path)
    before = backups.latest()
    await server.slash(server.gm, "deal", foes="Ogre")
    await server.env.settle()
    with restoring._draft(server.db.path, before) as then:
        assert then.one("SELECT count(*) FROM discord_players") == 2
