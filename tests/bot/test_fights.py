"""Fights, as the people in a channel play them."""

from tests.bot.server import controls, readable, said
from upcard.play import channels
from upcard.play.commands.library import SaveEncounter
from upcard.rules import moves

CARDS = {"Aria": 18, "Ogre": 12, "Bram": 5}


async def test_the_short_round_takes_five_typed_commands(server):
    await server.seat()
    before = len(server.env.backend.interactions)
    await server.slash(server.gm, "deal", foes="6 goblins, Ogre")
    for player in (server.ann, server.ben):
        drawn = said(await server.press(player, "Draw"))
    assert f"## {server.row('Bram').value} · Bram" in drawn
    for line in ("gob1 5", "ogre 12", "aria 7", "ogre prone"):
        await server.do(server.gm, line)
    while up := server.seen.up:
        player = {"Aria": server.ann, "Bram": server.ben}.get(up)
        await (server.press(player, "Done") if player else server.press(server.gm, "Next"))
    assert "The round is complete" in server.text
    assert "Ogre (hurt, Prone)" in server.text
    assert "Aria (20/27)" in server.text
    await server.press(server.gm, "Next")
    assert server.text.startswith("### Round 2")
    typed = [each for each in list(server.env.backend.interactions.values())[before:] if each.command_name]
    assert len(typed) == 5


async def test_in_chaos_cards_are_secret_until_they_act_or_clash(server):
    await server.fight(way="chaos", cards=CARDS)
    assert server.labels == ["Act now", "Clash", "Next", "Peek", "GM"]
    assert "18" not in server.text
    assert "## 18 · Aria" in said(await server.press(server.ann, "Peek"))
    await server.press(server.ben, "Act now")
    assert "▶ 5 Bram" in server.text
    await server.press(server.ann, "Clash")
    assert "▶ 18 Aria" in server.text
    await server.press(server.ann, "Done")
    await server.press(server.ben, "Done")
    await server.press(server.gm, "Ogre acts", await server.own(server.gm))
    await server.press(server.gm, "Next")
    assert "The round is complete" in server.text


async def test_two_who_act_at_once_in_chaos_have_clashed(server):
    await server.fight(way="chaos", cards=CARDS)
    await server.at_once((server.ben, "Act now"), (server.ann, "Act now"))
    assert (server.seen.up, len(server.seen.clash)) == ("Aria", 2)


async def test_a_clash_with_someone_who_waits_is_asked_of_them(server):
    await server.fight(way="chaos", cards=CARDS)
    await server.press(server.ben, "Aria", (await server.press(server.ben, "Clash")).response)
    hand = await server.own(server.ann)
    assert "Bram asks Aria to clash." in hand.content
    await server.press(server.ann, "Clash", hand)
    assert server.seen.up == "Aria"


async def test_a_swap_and_a_clash_may_wait_between_the_same_two(server):
    """Discord refuses a message in which two buttons have one id."""
    await server.fight(way="chaos", cards=CARDS)
    channels.visit(server.db, server.channel.id, server.ben.id).perform(moves.Swap("Bram", "Aria"))
    await server.press(server.ben, "Aria", (await server.press(server.ben, "Clash")).response)
    for user, label in ((server.gm, "No"), (server.ann, "No"), (server.ben, "Withdraw")):
        own = await server.own(user)
        assert controls(own)[f"1: {label}"] != controls(own)[f"2: {label}"]
    await server.press(server.ben, "2: Withdraw", own)
    assert not server.seen.offers


async def test_the_gm_calls_a_clash_among_any(server):
    await server.fight(way="chaos", cards=CARDS)
    menu = (await server.press(server.gm, "Clash")).response
    await server.gm.select(menu, [controls(menu)[name][1] for name in ("Bram", "Ogre")])
    assert (server.seen.up, server.seen.next) == ("Ogre", "Bram")


async def test_in_interrupt_only_a_higher_card_cuts_in(server):
    await server.fight(way="interrupt", cards=CARDS)
    await server.press(server.gm, "Ogre acts", await server.own(server.gm))
    assert "cannot interrupt Ogre" in said(await server.press(server.ben, "Interrupt"))
    await server.press(server.ann, "Interrupt")
    assert "‖ 12 Ogre" in server.text
    await server.press(server.ann, "Done")
    await server.press(server.gm, "Next")
    await server.press(server.ben, "Act now")
    await server.press(server.ben, "Done")
    assert "The round is complete" in server.text


async def test_a_player_acts_later_steps_in_and_takes_a_move_back(server):
    await server.fight(cards=CARDS)
    hand = await server.own(server.ann)
    await server.press(server.ann, "Act later", hand)
    assert "Aria (acts later)" in server.text
    await server.press(server.ann, "Step in", hand)
    await server.press(server.gm, "Next")
    assert server.seen.up == "Aria"
    await server.press(server.ann, "Take back", (await server.do(server.ann, "5")).response)
    assert server.row("Aria").hp == 27


async def test_the_gm_rolls_a_monsters_attack_lands_it_and_undoes_it(server):
    await server.fight(cards=CARDS)
    await server.press(server.ann, "Done")
    panel = await server.own(server.gm)
    assert "Greatclub" in panel.embeds[0].description
    await server.press(server.gm, "Greatclub", panel)
    await server.elsewhere(moves.Edit("Aria", ac=1))
    assert "to hit" in panel.content
    takes = next(each.takes for each in server.seen.roll.targets if each.name == "Aria")
    await server.press(server.gm, "Aria", panel)
    assert server.row("Aria").hp == 27 - takes < 27
    await server.press(server.gm, "Undo", panel)
    assert (server.row("Aria").hp, "/27" in server.text) == (27, False)


async def test_a_reminder_comes_to_its_player_and_to_the_gm(server):
    await server.fight(cards=CARDS)
    await server.do(server.ann, "conc bless on aria")
    assert "Aria is concentrating" in said(await server.do(server.gm, "aria 8"))
    await server.press(server.ann, "Lost", await server.own(server.ann))
    assert server.row("Aria").effects == ()


async def test_a_players_damage_lands_when_the_gm_agrees_and_they_are_told(server):
    await server.fight(cards=CARDS)
    panel, whole = await server.own(server.gm), server.row("Ogre").hp
    hand = (await server.do(server.ann, "ogre 12 slashing")).response
    assert (server.row("Ogre").hp, "1 request" in server.text) == (whole, True)
    await server.press(server.gm, "Deal it", panel)
    assert server.row("Ogre").hp == whole - 12
    assert "The GM said yes to 12 slashing to Ogre." in hand.content
    assert "send one total" in said(await server.do(server.ann, "ogre 2d6"))


async def test_a_line_shows_its_meaning_and_that_can_be_sent_in_its_place(server):
    await server.fight(cards=CARDS)
    [choice] = await server.gm.autocomplete(server.channel, "do", "line", "og 12 fire")
    assert choice == {"name": "og 12 fire → 12 fire damage to Ogre.", "value": "og 12 fire"}
    await server.do(server.gm, choice["name"])
    assert server.row("Ogre").damage == 12
    assert await server.gm.autocomplete(server.channel, "do", "line", "ogre " + "1+" * 60 + "1") == []


async def test_a_latecomer_waits_for_the_gm(server):
    await server.fight(cards=CARDS)
    assert "The GM has been asked" in said(await server.slash(server.stranger, "join", hero="Pip +2"))
    panel = await server.own(server.gm)
    assert f"Discord player 3 asks to add Pip: +2. ({server.stranger.mention})" in panel.content
    await server.press(server.gm, "Agree", panel)
    assert "· Pip" in (await server.own(server.stranger)).content


async def test_a_player_picks_a_hero_or_brings_a_sheet(server):
    await server.slash(server.gm, "deal", foes="Mira +2 party, Tock +1 party, Ogre")
    await server.press(server.ann, "Mira", (await server.slash(server.ann, "join")).response)
    assert [it["name"] for it in await server.ben.autocomplete(server.channel, "join", "hero", "")] == [
        "Tock"
    ]
    assert "Tock" in said(await server.slash(server.ben, "join", hero="tock"))
    await server.press(server.gm, "End the fight", await server.own(server.gm))
    sheet = ("party.csv", b"name,bonus,hp\nPip,+4,11\nWren,+1,20\n")
    assert "holds Pip and Wren" in said(await server.slash(server.stranger, "join", sheet=sheet))
    assert "bonus +4 · 11/11 hp" in said(await server.slash(server.stranger, "join", sheet=sheet, hero="Pip"))


async def test_a_saved_encounter_is_suggested_and_dealt(server):
    await server.fight("2 wolves")
    await server.elsewhere(SaveEncounter("The Den"))
    await server.elsewhere(moves.EndFight())
    offered = await server.gm.autocomplete(server.channel, "deal", "foes", "den")
    assert [each["value"] for each in offered][:2] == ["den", "The Den"]
    assert await server.ann.autocomplete(server.channel, "deal", "foes", "The D") != offered
    await server.slash(server.gm, "deal", foes="the den", way="interrupt")
    assert ("Wolf ×2" in server.text, server.seen.settings.way) == (True, "interrupt")
    await server.slash(server.gm, "add", foes="Ogre")
    assert "Ogre" in server.text


async def test_a_refused_command_leaves_no_table_seat_or_gm(server):
    assert "needs an initiative bonus" in said(await server.slash(server.ann, "join", hero="Pip"))
    assert "Blorp" in said(await server.slash(server.gm, "deal", foes="Blorp"))
    assert (server.public, server.rows_in("tables"), server.rows_in("gms")) == ([], 0, 1)
    await server.seat()
    refusal = said(await server.slash(server.stranger, "deal", foes="30 goblins separate"))
    assert "with room: group, hench, swarm or deck" in refusal
    await server.slash(server.gm, "deal", foes="30 goblins separate", room="deck")
    assert "Round 1" in readable((await server.press(server.gm, "GM")).response.content)


async def test_a_hidden_turn_is_ended_only_from_the_panel(server):
    await server.fight("Ogre, Assassin hidden", CARDS | {"Assassin": 15})
    await server.press(server.ann, "Done")
    result = await server.press(server.gm, "Next")
    assert ("Assassin is up, unseen" in said(result), server.seen.up) == (True, "Assassin")
    await server.press(server.gm, "Next", result.response)
    assert server.seen.up == "Ogre"
    await server.press(server.gm, "Reveal Assassin", result.response)
    assert "✓ 15 Assassin" in server.text


async def test_a_user_has_one_private_view_at_a_time(server):
    await server.fight(cards=CARDS)
    for line in ("ogre 1", "ogre 2", "ogre 3"):
        await server.do(server.gm, line)
    assert len(server.channel.history(viewer=server.gm)) == 2


async def test_a_figure_that_cannot_be_read_is_told_of(server):
    sheet = ("party.csv", b"name,bonus,hp\nPip,+4,lots\n")
    assert "lots" in said(await server.slash(server.ann, "join", sheet=sheet))


async def test_an_action_that_casts_a_spell_names_it_once(server):
    await server.fight("Adult Red Dragon @30")
    await server.press(server.gm, "Next")
    [card] = (await server.own(server.gm)).embeds
    [line] = (each for each in card.description.splitlines() if each.startswith("**Fiery Rays"))
    assert line.count("Scorching Ray") == 1
