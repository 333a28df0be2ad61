"""The channel and the players learn nothing of what is secret."""

from dataclasses import replace
from random import Random

import pytest

from tests.bot.server import said
from tests.bot.test_fights import CARDS
from tests.rules.random_play import MONSTERS, play, runs
from tests.rules.test_any_secrets import Haunted, with_other_secrets
from upcard.bot.drafts import draft
from upcard.bot.showing.hand import hand
from upcard.play import Claim, Key, Saved, Seating
from upcard.play.channels import Channel, Posted, Visitor
from upcard.play.line import read_line
from upcard.rules import moves
from upcard.store import history

NAMES = [*MONSTERS, "foes", "everyone", "Doppelganger", "spy", "gob1", "party", "nobody", ""]
WHAT = [
    "12 fire",
    "+3",
    "prone",
    "no poisoned",
    "no x",
    "conc bless on foes",
    "out",
    "dazed until end of a",
    "",
]


def at(table, plays=()):
    """User 7's seat, at a table that plays by post."""
    seating = Seating((Key(1, "", "seat", 1),), tuple(Claim(1, who, True) for who in plays), True)
    return Visitor(
        None, Channel(1, 1, 2, 5, True, 0, Posted()), 7, Saved(1, "", 0, 0, table), seating, {1: 7}
    )


def test_tables_that_differ_only_in_secrets_give_the_same_messages_and_read_lines_alike():
    meant = 0
    for seed in runs(4):
        rng = Random(f"discord {seed}")
        for step in list(play(seed, 100))[::5]:
            party = [one.id for one in step.after.combatants if one.side == "party"]
            here = at(step.after, rng.sample(party, min(len(party), 2)))
            there = replace(
                here, saved=replace(here.saved, table=with_other_secrets(step.after, here.viewer, rng))
            )
            assert (draft(here, 1), hand(here)) == (draft(there, 1), hand(there)), seed
            for _ in range(8):
                line, own = f"{rng.choice(NAMES)} {rng.choice(WHAT)}", min(here.viewer.owns, default=None)
                a, b = (read_line(line, each.saved.table, own, here.viewer) for each in (here, there))
                assert a == b, (seed, line)
                meant += bool(a.move)
    assert meant > 20


@pytest.mark.parametrize("pace", ["live", "by post"])
async def test_a_channel_whose_table_has_hidden_combatants_is_sent_just_what_another_is(server, pace):
    async def show(channel, table):
        """What Discord is sent for it."""
        server.channel, since = channel, len(server.env.http_requests)
        with (here := server.here).db.writing():
            history.append(here.db, here.saved, table)
        await server.bot.publisher.refresh(channel.id)
        sent = [(each.method, each.json and {**each.json, "nonce": 0}) for each in server.requests(since)]
        return sent, [await each.read() for each in server.message.attachments]

    plain, haunted = server.channel, server.guild.create_text_channel("haunted")
    for server.channel in (plain, haunted):
        await server.slash(server.gm, "deal", foes="Ogre")
        await server.slash(server.gm, "upcard pace", play=pace)
    edits = 0
    for seed in runs(1):
        game = Haunted(seed + len(pace), real_cards=False)
        await show(plain, game.plain)
        await show(haunted, game.haunted)
        for _ in range(50):
            game.behind_the_screen()
            assert (await show(haunted, game.haunted))[0] == []
            if game.both():
                sent = await show(plain, game.plain)
                assert sent == await show(haunted, game.haunted)
                edits += bool(sent[0])
    assert edits > 5


async def test_the_gms_secret_commands_send_the_channel_and_the_players_nothing(server):
    await server.fight("Vampire as Sailor, Wolf hidden", {"Aria": 5, "Bram": 4, "Vampire": 18, "Wolf": 3})
    await server.do(server.gm, "sailor 1")
    hand, panel = await server.own(server.ann), await server.own(server.gm)
    since = len(server.env.http_requests)
    await server.press(server.gm, "Grave Strike", panel)
    await server.press(server.gm, "Undo", panel)
    for line in ("wolf 3", "sailor 1", "aria cursed secret"):
        await server.do(server.gm, line)
    await server.slash(server.gm, "add", foes="Assassin hidden")
    await server.slash(server.gm, "deal", foes="Lich")
    assert server.requests(since) == []
    assert not server.env.backend.get_message(server.channel.id, hand.id).edited_timestamp
    assert "Vampire" not in server.text + repr([await it.read() for it in server.message.attachments])


async def test_a_players_line_knows_no_hidden_name_or_resistance(server):
    await server.fight("Ogre, Wolf hidden, Fire Elemental as Stranger", CARDS)
    for name in ("wolf", "fire elemental"):
        refusal = said(await server.do(server.ann, f"{name} 3"))
        assert refusal.endswith("Choose from Aria, Bram, Ogre or Stranger.")
    [choice] = await server.ann.autocomplete(server.channel, "do", "line", "stranger 9 fire")
    assert choice["name"] == "stranger 9 fire → For the GM to deal: 9 fire damage to Stranger."
    assert "You do not play Ogre" in said(await server.do(server.ann, "ogre prone"))
    await server.elsewhere(moves.EndFight())
    await server.slash(server.gm, "add", foes="Lich")
    assert "Lich" not in said(await server.do(server.ann, "lic 3")) + server.text
