"""Reversing a line of the log, and keeping what came after."""

from itertools import permutations

import pytest

from upcard.errors import TooLate
from upcard.play import tables
from upcard.play.commands.history import reversible
from upcard.store import history
from upcard.views.view import view


@pytest.fixture(autouse=True)
def fight(club):
    """Aria and Bram have 20 hit points, and the Ogre has 68."""
    club.party("Aria", "Bram")
    club.do("fix", who=["Aria"], count=20)
    club.do("deal", foes=["Ogre @-5"])


def line(club, move, who, amount=None, **fields):
    club.do(move, who=[who], **fields, **({} if amount is None else {"amount": amount}))
    return history.log(club.db, club.saved, 1)[0].number


def row(club, name):
    return next(each for each in view(club.table).combatants if each.name == name)


def effects(club):
    return sorted(each.text for each in club.table.effects)


def test_overkill_gives_back_only_what_was_lost(club):
    line(club, "damage", "Ogre", 60)
    club.do("reverse", line=line(club, "damage", "Ogre", 50))
    assert (row(club, "Ogre").hp, row(club, "Ogre").state) == (8, "waiting")


@pytest.mark.parametrize(("later", "amount", "hp"), [("heal", 4, 68), ("damage", 30, 38)])
def test_what_came_later_counts_as_if_the_hit_had_never_been(club, later, amount, hp):
    first = line(club, "damage", "Ogre", 50)
    line(club, later, "Ogre", amount)
    club.do("reverse", line=first)
    assert row(club, "Ogre").hp == hp


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_several_are_reversed_in_any_order(club, order):
    amounts = (7, 50, 30)
    lines, standing = [line(club, "damage", "Ogre", each) for each in amounts], sum(amounts)
    for place in order:
        club.do("reverse", line=lines[place])
        standing -= amounts[place]
        assert row(club, "Ogre").damage == min(68, standing)


def test_temporary_hit_points_that_come_back_take_the_later_damage(club):
    line(club, "temp-hp", "Aria", 5)
    first = line(club, "damage", "Aria", 8)
    line(club, "damage", "Aria", 3)
    club.do("reverse", line=first)
    assert (row(club, "Aria").hp, row(club, "Aria").temp_hp) == (20, 2)


def test_later_damage_that_reversed_temporary_hit_points_took_is_felt(club):
    first = line(club, "temp-hp", "Aria", 5)
    line(club, "damage", "Aria", 3)
    club.do("reverse", line=first)
    assert (row(club, "Aria").hp, row(club, "Aria").temp_hp) == (17, 0)


def test_it_is_done_once_unless_that_is_undone(club):
    first = line(club, "damage", "Ogre", 9)
    club.do("reverse", line=first)
    with pytest.raises(TooLate):
        club.do("reverse", line=first)
    club.do("undo")
    assert row(club, "Ogre").damage == 9
    club.do("reverse")
    assert row(club, "Ogre").damage == 0


def test_healing_and_effects(club):
    line(club, "damage", "Aria", 5)
    for each in (line(club, "heal", "Aria", 9), line(club, "add-effect", "Aria", text="Prone")):
        club.do("reverse", line=each)
    assert (row(club, "Aria").hp, effects(club)) == (15, [])


@pytest.mark.parametrize("amount", [5, 20, 40])
def test_the_concentration_that_a_hit_tried_or_ended_is_as_it_was_even_for_the_dead(club, amount):
    club.do("concentrate", who="Aria", spell="Bless", on=["Bram"])
    club.do("reverse", line=line(club, "damage", "Aria", amount))
    assert (row(club, "Aria").hp, row(club, "Aria").death_saves) == (20, None)
    assert (effects(club), club.table.reminders) == (["Bless", "Concentrating on Bless"], ())


def test_a_hit_on_a_dying_hero_gives_back_its_failed_saves(club):
    line(club, "damage", "Bram", 20)
    club.do("death-save", who="Bram", result="failure")
    club.do("reverse", line=line(club, "damage", "Bram", 3, critical=True))
    assert (row(club, "Bram").death_saves, club.one("Bram").out) == ((0, 1), False)


def test_a_hero_who_is_no_longer_killed_by_the_later_hit_is_dying_and_has_failed_nothing(club):
    first = line(club, "damage", "Bram", 20)
    line(club, "damage", "Bram", 25)
    club.do("reverse", line=first)
    assert (row(club, "Bram").hp, row(club, "Bram").death_saves) == (0, (0, 0))


@pytest.mark.parametrize("amount", [10, 40])
def test_a_form_is_back_with_its_card_and_hit_points(club, amount):
    club.do("choose", edition=2014)
    club.do("become", who="Aria", form="Brown Bear")
    was = row(club, "Aria")
    club.do("reverse", line=line(club, "damage", "Aria", amount))
    assert (row(club, "Aria"), club.one("Aria").health.lost) == (was, 0)
    assert was.stat_block


def test_a_drain_goes_with_its_hit(club):
    club.do("add", entries=["Specter"])
    club.do("roll-attack", who="Specter", feature="Life Drain")
    club.do("reverse", line=line(club, "land", "Bram", hits=True))
    assert (row(club, "Bram").hp, row(club, "Bram").max_hp) == (20, 20)


def test_healing_that_a_form_had_no_room_for_never_reaches_the_druid(club):
    club.do("choose", edition=2014)
    line(club, "damage", "Aria", 10)
    club.do("become", who="Aria", form="Brown Bear")
    first = line(club, "damage", "Aria", 2)
    line(club, "heal", "Aria", 9)
    club.do("reverse", line=first)
    assert (row(club, "Aria").hp, club.one("Aria").health.lost) == (34, 10)


def test_a_move_that_a_player_took_back_is_neither_reversed_nor_played_again(club):
    seat = club.seat("Aria")
    line(club, "damage", "Aria", 2)
    hit = line(club, "damage", "Aria", 5)
    for _ in range(2):
        taken_back = line(club, "damage", "Aria", 7, by=seat)
        club.do("undo", seat)
    assert reversible(history.log(club.db, club.saved, 99)) == {hit - 1, hit}
    with pytest.raises(TooLate, match="taken back"):
        club.do("reverse", line=taken_back)
    club.do("reverse")
    assert row(club, "Aria").hp == 18
    for _ in range(2):
        club.do("undo")
    club.do("reverse", line=taken_back)
    assert row(club, "Aria").hp == 13


def test_nor_is_a_secret_move_that_went_with_it(club):
    seat = club.seat("Aria")
    club.do("add", entries=["Wolf with Aria", "Assassin hidden @-9"])
    hit = line(club, "damage", "Assassin", 5)
    line(club, "damage", "Wolf", 99, by=seat)
    line(club, "damage", "Assassin", 9)
    club.do("put-out", who=["Wolf"])
    club.do("undo", seat)
    assert "secret moves" in club.log[-1]
    assert reversible(history.log(club.db, club.saved, 99)) == {hit}


def test_what_a_player_took_back_stays_so_after_an_import(club):
    seat = club.seat("Aria")
    line(club, "damage", "Aria", 7, by=seat)
    club.do("undo")  # this and the next take numbers in the log, and are not exported
    club.do("redo")
    line(club, "damage", "Aria", 7, by=seat)
    club.do("undo", seat)
    export = tables.read_export(tables.export(club.db, club.saved), "file")
    club.id = tables.bring_in(club.db, export, "Copy").tables[0].id
    lines = history.log(club.db, club.saved, 3)
    assert reversible(lines) == {lines[0].number}


def test_a_legendary_resistance_that_halved_the_damage_comes_back(club):
    club.do("add", entries=["Adult Red Dragon"])
    club.do("cast", who="Aria", spell="Cone of Cold", on=["Adult Red Dragon"], dc=40)
    club.do("answer-reminder", reminder=view(club.table).reminders[0].id, yes=True)
    was = row(club, "Adult Red Dragon")
    assert (was.uses["Legendary Resistance"], was.hp < was.max_hp) == ((2, 3), True)
    club.do("reverse")
    now = row(club, "Adult Red Dragon")
    assert (now.uses["Legendary Resistance"], now.hp) == ((3, 3), now.max_hp)


def test_a_spell_and_its_reaction_come_back_unless_they_have_come_back_already(club):
    def left():
        return tuple(row(club, "Mage").uses[name][0] for name in ("Protective Magic", "Reaction"))

    club.do("fix", who=["Bram"], count=1)
    club.do("add", entries=["Mage @10"])
    club.do("cast", who="Mage", spell="Shield")
    assert left() == (2, 0)
    club.do("reverse")
    assert left() == (3, 1)
    club.do("cast", who="Mage", spell="Shield")
    first = history.log(club.db, club.saved, 1)[0].number
    club.do("next")  # the Mage's turn brings its reaction back
    club.do("cast", who="Mage", spell="Shield")
    assert left() == (1, 0)
    club.do("reverse", line=first)
    assert left() == (2, 0)
