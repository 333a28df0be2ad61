"""Who may use each command and button. The rival is the GM of another channel, and has no seat here."""

import pytest
from discord import app_commands

from tests.bot.server import controls, said
from tests.bot.test_fights import CARDS
from upcard.bot import commands
from upcard.errors import Forbidden, Unknown
from upcard.play import Database, channels, gms, look_up, seats, tables
from upcard.play.commands.library import Keep, SaveEncounter
from upcard.rules import moves
from upcard.store.host_file import host_file

GM, OWNER = {"gm"}, {"gm", "owner"}
SEATED = {"owner", "other"}
ANYONE = GM | SEATED | {"stranger", "rival"}

# Each is tried last by those who may, in this order.
COMMANDS = {
    "table": (ANYONE, {}),
    "join": (ANYONE, {}),
    "do": (OWNER, {"line": "aria 1"}),
    "add": (GM, {"foes": "Wolf"}),
    "upcard pace": (GM, {"play": "live"}),
    "upcard screen": (GM, {}),
    "upcard export": (GM, {}),
    "upcard remove": (GM, {"name": "Wolf"}),
    "upcard forget": (ANYONE, {}),
    "deal": (GM, {"foes": "Wolf"}),
    "upcard leave": (SEATED, {}),
    "upcard bring": (set(), {"name": "ambush"}),  # the channel has a table already
    "upcard close": (GM, {}),
}
BUTTONS = {"GM": GM, "My hero": GM | SEATED, "Done": OWNER, "Next": GM}
REFUSALS = ("Only the GM", "You have no seat", "You do not play", "That takes the GM", "has a table already")


def is_refused(result):
    return bool(result.response and any(each in result.response.content for each in REFUSALS))


async def everyone(server):
    await server.fight(cards=CARDS)
    await (rival := server.member("rival")).slash(
        server.guild.create_text_channel("other"), "deal", foes="Orc +1"
    )
    users = (server.stranger, rival, server.ben, server.ann, server.gm)
    return dict(zip(("stranger", "rival", "other", "owner", "gm"), users, strict=True))


def test_every_command_is_in_the_table():
    groups = (each.commands if isinstance(each, app_commands.Group) else [each] for each in commands.ALL)
    assert {each.qualified_name for group in groups for each in group} == COMMANDS.keys()


async def test_each_command_is_open_only_to_those_it_belongs_to(hosted):
    users, hosted.bot.address = await everyone(hosted), "https://upcard.example"
    for command, (allowed, options) in COMMANDS.items():
        if command == "deal":
            await hosted.elsewhere(moves.EndFight())
        for name in sorted(users, key=allowed.__contains__):
            before = hosted.seen
            result = await hosted.slash(users[name], command, **options)
            assert (result.response.ephemeral, is_refused(result)) == (True, name not in allowed), (
                command,
                name,
            )
            assert name in allowed or hosted.seen == before


async def test_each_button_is_open_only_to_those_it_belongs_to(server):
    users = await everyone(server)
    assert set(server.labels) == BUTTONS.keys()
    start = server.seen.combatants
    for label, allowed in BUTTONS.items():
        for name, user in users.items():
            assert is_refused(await server.press(user, label)) == (name not in allowed), (label, name)
            if server.seen.combatants != start:
                assert name in allowed
                await server.press(server.gm, "Undo", await server.own(server.gm))


@pytest.mark.parametrize("beside_a_host", [False, True])
async def test_any_gm_can_take_away_a_players_seat(server, beside_a_host):
    server.options["hosted"] = beside_a_host
    await server.restart()
    await server.fight(cards=CARDS)
    assert "is removed" in said(await server.slash(server.gm, "upcard remove", name="Aria", player=True))
    assert "has no player" in said(await server.slash(server.gm, "upcard remove", name="Aria", player=True))
    assert "You have no seat" in said(await server.press(server.ann, "Done"))
    assert (server.seen.up, "Bram" in (await server.own(server.ben)).content) == ("Aria", True)


async def test_the_id_of_a_private_control_does_nothing_for_anyone_else(server):
    users = await everyone(server)
    await server.press(server.ann, "Done")
    panel, before = await server.own(server.gm), server.seen
    hand = await server.own(server.ann)
    for id in (it if isinstance(it, str) else it[1] for it in controls(panel).values()):
        await server.press_late(server.ann, id, hand)
        await server.press_late(users["rival"], id)
    assert server.seen == before


@pytest.mark.parametrize("user", [None, 0, 12345])
async def test_an_unknown_user_is_never_the_gm_even_of_a_table_that_has_none(server, user):
    await server.seat()
    db = server.db
    with pytest.raises(Forbidden):
        channels.visit(db, server.channel.id, user).perform(moves.Deal())
    assert tables.names(db) == {}


async def test_a_gm_reaches_nobody_elses_things(hosted):
    rival = (await everyone(hosted))["rival"]
    await hosted.elsewhere(SaveEncounter("Secret plan"))
    await hosted.elsewhere(Keep(("Secret horror +2 hp 9",)))
    third = hosted.guild.create_text_channel("third")
    for command, option in (("deal", "foes"), ("upcard bring", "name")):
        for typed in ("Secret", "ambus"):
            assert {
                it["name"] for it in await rival.autocomplete(hosted.channel, command, option, typed)
            } <= {typed}
    assert "no table called" in said(await rival.slash(third, "upcard bring", name="ambush"))
    for foes in ("Secret plan", "Secret horror"):
        assert "Round" not in said(await rival.slash(third, "deal", foes=foes))
    assert "needs an initiative bonus" in said(await hosted.slash(hosted.ann, "join", hero="Secret horror"))


async def test_only_the_bots_owner_brings_the_computers_tables(server, upcard):
    upcard("party", "Mira +2", "--table", "Thursday")
    server.bot.owner_id = server.gm.id
    assert "no tables" in said(await server.slash(server.ann, "upcard bring", name="Thursday"))
    await server.slash(server.gm, "upcard bring", name="Thursday")
    await server.slash(server.ann, "join", hero="Mira")
    upcard("deal", "Ogre", "--table", "Thursday")
    await server.until(lambda: "Draw" in server.labels)
    await server.press(server.ann, "Draw")
    assert upcard("show", "--json", "--table", "Thursday").json["up"] in ("Mira", "Ogre")
    assert "choose the table “Thursday”" in said(await server.slash(server.gm, "upcard screen"))


async def test_other_gms_stay_out_of_the_owners_sight_and_out_of_a_hosts_folder(server, upcard):
    upcard("party", "Mira +2")
    await server.fight()
    await server.ann.slash(server.guild.create_text_channel("waiting"), "join", hero="Aria +3")
    with Database() as db:
        assert list(tables.names(db).values()) == ["Main"]
    assert not host_file().exists()
    assert server.seen.round == 1


async def test_a_hosts_limits_hold(server):
    server.options["allowed"] = gms.Limits(tables=1)
    await server.restart()
    await server.fight()
    await server.ann.slash(second := server.guild.create_text_channel("second"), "join", hero="Aria +3")
    assert "allows each GM 1 table" in said(await server.gm.slash(second, "deal", foes="Ogre"))
    assert "Round 1" in said(await server.ben.slash(second, "deal", foes="Ogre"))


async def test_beside_a_host_the_gm_gets_a_link_to_the_same_table(hosted):
    async def link():
        hosted.bot.address = "https://upcard.example"
        text = said(await hosted.slash(hosted.gm, "upcard screen"))
        return text.partition("/enter/")[2].partition("?")[0]

    await hosted.fight()
    first = await link()
    assert first == await link()
    db = hosted.db
    own = db.of(look_up(db, first))
    [id] = tables.names(own)
    assert first not in repr([db.run(f"SELECT * FROM {name}") for name in ("keys", "discord_gms")])
    hosted.bot.http.token = "another token"
    second = await link()
    assert (look_up(db, first), look_up(db, second).gm) == (None, own.gm)
    assert look_up(db, seats.seating(db.of(look_up(db, second)), id).link("join")).table_id == id
    assert "Aria" in (await hosted.own(hosted.ann)).content


async def test_a_table_moves_to_another_channel_with_its_players(hosted):
    await hosted.fight(cards=CARDS)
    old, hosted.channel = hosted.channel, hosted.guild.create_text_channel("crypt")
    await hosted.slash(hosted.gm, "upcard bring", name="ambush")
    await hosted.press(hosted.ann, "Done")
    assert (hosted.seen.up, old.history(viewer=hosted.stranger)) == ("Ogre", [])
    with pytest.raises(Unknown):
        channels.visit(hosted.db, old.id, hosted.gm.id)
