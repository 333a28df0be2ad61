"""Seeded play through a link that delays and stalls, while another screen changes the table.

For every press, the move that is sent is the one that its control showed. It lands once, or is seen refused.
"""

from random import Random

import pytest

from tests.browser.presser import FOES, STURDY, Presser, Roller
from tests.rules.random_play import runs

pytestmark = pytest.mark.parametrize("seed", runs(1))


@pytest.fixture
def sit_down(table, wifi, seed):
    table.excuse("status of 429")
    return lambda role, kind=Presser: kind(table, wifi, Random(seed), role)


def test_the_gms_dialogs(table, sit_down):
    table.move("save-encounter", name=f"Help for {table.name}:", entries=["Rat"])
    table.fight(*FOES, party=STURDY, way="chaos")
    gm = sit_down("gm")
    about = f"?who={gm.anyone()}"
    firsts = [
        *map(gm.button_in, ["fight", "settings", "invite", f"swap{about}", f"combatant{about}"]),
        *[gm.edit_then_button] * 2,
        gm.ticks("clash", "clash"),
        gm.ticks(f"together{about}", "group"),
        gm.name_in("library", "Name of the encounter", "save-encounter"),
        gm.name_in("tables", "Name of this table", "rename"),
        gm.name_in(f"become{about}", "Becomes", "become", "form"),
        gm.encounter,
    ]
    gm.expect_each_hit_once(gm.play(firsts, [gm.hit, gm.line]))


def test_the_gms_turns_and_hits(table, sit_down):
    table.fight(*FOES, party=STURDY, deck="1-100")
    table.move("edit", who="Bram", traits="immune poisoned")
    gm = sit_down("gm")
    firsts = [gm.hit_then_next, gm.effect, lambda: gm.hit(True, "#foes"), lambda: gm.button("#panels")]
    gm.expect_each_hit_once(gm.play([*firsts, gm.effect_anyway, gm.look_over], [gm.hit, gm.line]))


def test_rolls_spells_and_the_log(table, sit_down):
    party = [hero | {"ac": 15} for hero in (*STURDY, STURDY[0] | {"name": "Mira"})]
    table.fight("Adult Red Dragon @30", party=party)
    table.move("damage", who=["Aria"], amount=9)
    gm = sit_down("gm", Roller)
    firsts = [
        *map(gm.on_the_card, [".attack", ".cast"]),
        gm.in_the_tray(".aims"),
        gm.in_the_tray(".circumstances", slice(2)),
        *[gm.save, gm.land_on_another, gm.land_on_several, gm.cast, gm.button_in("log")],
    ]
    assert gm.play(firsts, [gm.again])


def test_levelling_up_and_how_hard_it_is(table, sit_down):
    table.move("add", entries=[*(hero | {"level": 3} for hero in STURDY), *FOES])
    gm = sit_down("gm")
    gm.meddle = lambda: table.move("add", entries=["Rat"])

    def level_up():
        gm.open("fight")
        return gm.button(kind='[data-do*="level-up"]')

    def look():
        gm.open("difficulty")
        gm.hesitate()
        return []

    landed = gm.play([level_up, level_up, look], [gm.hit])
    assert table.row("Aria")["level"] == 3 + sum(move["move"] == "level-up" for move in landed)


def test_the_pad(table, sit_down):
    table.fight(*FOES, party=STURDY, real_cards=True)
    gm = sit_down("gm")
    gm.expect_each_hit_once(gm.play([gm.card] * 5, [gm.line]))


def test_a_phone(table, sit_down):
    table.fight(*FOES, party=STURDY, way="chaos")
    aria = sit_down("join")
    about = f"?who={aria.ids['Aria']}"
    firsts = [aria.figures, aria.effect, aria.button_in(f"swap{about}"), aria.ticks(f"clash{about}", "clash")]
    aria.expect_each_hit_once(aria.play([*firsts, aria.send_damage, lambda: aria.hit(True)], [aria.hit]))
