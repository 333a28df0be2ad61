import pytest

from tests.play.club import Club
from tests.rules.notation import prepared
from tests.rules.random_play import play, runs
from upcard.play import library
from upcard.rules import moves
from upcard.rules.deck import Deck
from upcard.rules.errors import Illegal, Unknown, Unreadable
from upcard.rules.joining import without
from upcard.rules.settings import Settings
from upcard.rules.table import Table
from upcard.rules.words import fold


def foes(table):
    """Who shares a card with whom, and all that an encounter keeps of each."""

    def kept(one):
        if one.side == "party":
            return one.id
        secrets = (one.alias, one.hidden, one.surprised, one.notes)
        figures = (one.bonus, one.draw, one.fixed, one.health.maximum, one.ac, one.legendary, one.swarm > 0)
        return repr((one.name, one.side, secrets, figures))

    groups = ([kept(one) for one in members] for members in table.groups.values())
    return sorted(groups)


def brought_back(table):
    others = {one.id for one in table.combatants if one.side != "party"}
    party = Table(Settings(Deck(1, 100)), without(table, others).combatants, table.round)
    return moves.apply(party, moves.Add(tuple(library.foes_of(table))))


@pytest.mark.parametrize(
    "batches",
    [
        ["Goblin x3", "Goblin x2"],
        ["Goblin x3 separate, Wolf x2 hidden"],
        ["Rat x20 swarm hp=2, Rat x20 swarm hp=2 with=Rat"],
        ["Aria party, Wolf with=Aria, Vampire as=Sailor, Bat x3 hidden with=Vampire"],
        ["Orc ac=13, Orc ac=18 notes=Boss with=Orc, Orc ac=13 with=Orc"],
        ["Wolf x2 party separate", "Pup with=Wolf_2"],
        ["Zombie x12 @hench, Lair @lair, Guard ally surprised, Tyrant legendary=2 adv +3+1d4"],
    ],
)
def test_an_encounter_brings_its_foes_back_as_they_were(batches):
    game = prepared()
    for batch in batches:
        game.add(batch)
    assert foes(brought_back(game.table)) == foes(game.table)


@pytest.mark.parametrize("seed", runs(12))
def test_so_it_does_after_any_play(seed):
    for step in play(seed, 100):
        table = step.after
        party = {fold(one.label) for one in table.combatants if one.side == "party"}
        if not party & {
            fold(one.name) for one in table.combatants if one.side != "party"
        } and library.foes_of(table):
            assert foes(brought_back(table)) == foes(table)


def test_six_goblins_are_saved_as_one_entry_and_start_unhurt_at_any_table(club):
    club.do("deal", foes=["6 goblins"])
    club.do("damage", who=["goblins"], amount=99)
    club.do("save-encounter", name="Ambush")
    assert [(each.name, each.count) for each in library.encounter(club.db, "amb")] == [("Goblin", 6)]
    other = Club(club.db, "Thursday")
    other.do("start-encounter", name="ambush")
    assert foes(other.table) == foes(club.table)
    assert not any(one.health.lost for one in other.table.combatants)


def test_an_encounter_is_never_replaced_or_saved_empty(club):
    club.do("save-encounter", name="Ambush", entries=["Ogre"])
    with pytest.raises(Illegal, match="already an encounter"):
        club.do("save-encounter", name="AMBUSH", entries=["Wolf"])
    with pytest.raises(Illegal, match="needs foes"):
        club.do("save-encounter", name="Nothing")
    assert club.do("forget", kind="encounter", name="amb").note == "Forgot Ambush."
    assert not library.encounters(club.db)


def test_the_gms_own_monster_comes_before_the_built_in_one_until_forgotten(club):
    [plain] = library.typed(club.db, club.table, ["Ogre"])
    club.do("keep", entries=["3 Ogre +9 hp 200 hidden"])
    club.do("keep", entries=["Cave Tyrant +4 hp 90 legendary 2"])
    club.restart()
    club.do("add", entries=["2 cave tyrants", "ogre"])
    ogre = club.one("Ogre")
    assert (ogre.bonus.flat, ogre.health.maximum, ogre.hidden, club.one("Cave Tyrant 2").legendary) == (
        9,
        200,
        False,
        2,
    )
    club.do("forget", kind="monster", name="ogre")
    assert library.typed(club.db, club.table, ["Ogre"]) == [plain]
    with pytest.raises(Unknown):
        club.do("forget", kind="monster", name="ogre")


@pytest.mark.parametrize("entries", [[], [{"name": "Imp", "bonus": "+1"}, {"name": "Nameless Dread"}]])
def test_the_bestiary_takes_all_or_none(club, entries):
    with pytest.raises((Illegal, Unreadable)):
        club.do("keep", entries=entries)
    assert not library.monsters(club.db)
