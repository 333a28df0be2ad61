import pytest

from upcard.monsters.building import read_legendary, read_saves
from upcard.monsters.defenses import read_defenses
from upcard.monsters.prose import read_feature
from upcard.monsters.shorthand import write_shorthand
from upcard.wording.stat_blocks import defenses_text

HIT = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) slashing damage"


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("Melee Attack Roll: −1, reach 5 ft. Hit: 1 Piercing damage.", "-1 to hit; 5 ft; 1 piercing"),
        ("Ranged Attack +3, range 80/320 ft. Hit 2 (1d6 – 1)", "+3 to hit; 80/320 ft; 1d6-1"),
        ("+5 to hit, 2d6+3 fire damage", "+5 to hit; 2d6+3 fire"),
        ("Attack Roll: +6, reach 5 ft. or range 20/60 ft. Hit: They trip.", "+6 to hit; 5 ft or 20/60 ft"),
        (
            "Con Saving Throw: DC 12, one within 30 feet. Failure: 7 (2d6) Cold damage.",
            "30 ft; Con 12; 2d6 cold",
        ),
        (
            "A line that is 20 ft. long: DC 11 Dex save or 9 (2d8) acid damage.",
            "20-ft line; Dex 11; 2d8 acid",
        ),
        ("All make a DC 16 Strength or Dexterity saving throw.", "DC 16"),
        ("It adds an extra 7 (2d6) damage. A DC 12 Strength save avoids a fall.", "DC 12; 2d6 extra"),
        ("They take 7 (2d6) fire damage, and fall unless they make a DC 12 Dex save.", "DC 12; 2d6 fire"),
        ("If it takes 30 damage in a turn, it wakes in 1d4 hours.", ""),
        ("Attack: +4 to hit. Hit: 900 (999d6) fire damage plus 3 (1d6) cold damage.", "+4 to hit"),
    ],
)
def test_an_actions_figures_are_read_and_its_text_is_kept(text, figures):
    feature = read_feature("Strike", text)
    assert (write_shorthand(feature), feature.text) == (figures, text)


@pytest.mark.parametrize(
    ("rest", "figures"),
    [
        (" plus 3 (1d6) fire damage.", "1d6 fire"),
        (" plus 3 (1d6) fire or cold damage.", "1d6"),
        (", or 6 (1d8 + 2) slashing damage in two hands.", "or 1d8+2 slashing two-handed"),
        ("—or 2 (1d4) slashing damage if tiny—plus 1 fire damage.", "or 1d4 slashing if tiny; 1 fire"),
        (", plus 2 (1d4) fire damage if the roll had Advantage.", "1d4 fire with advantage"),
        (". They burn for 3 (1d6) fire damage a round.", "1d6 fire (see text)"),
        (", and a DC 11 Con save or take 7 (2d6) poison damage.", "2d6 poison on a failed save"),
        (
            ", and a DC 11 Con save or take 2 (1d4) acid damage at the start of each turn.",
            "1d4 acid (see text)",
        ),
    ],
)
def test_later_dice_count_always_only_if_the_text_says_so(rest, figures):
    assert write_shorthand(read_feature("Axe", HIT + rest)).partition("1d6+2 slashing; ")[2] == figures


@pytest.mark.parametrize(
    ("written", "name", "fields"),
    [
        ("Breath (Recharge 5–6)", "Breath", {"recharge": 5}),
        ("Breath (recharge 4—6).", "Breath", {"recharge": 4}),
        ("Breath (Recharge 5\ufffd6)", "Breath", {"recharge": 5}),
        ("Web (Recharge 6)", "Web", {"recharge": 6}),
        ("Roar (3/Day, or 4/Day in Lair)", "Roar", {"uses": 3, "per": "day", "text": "Or 4/Day in Lair."}),
        ("Rally (Recharges after a Short or Long Rest)", "Rally", {"uses": 1, "per": "rest"}),
        ("Wing (Costs 2 Actions)", "Wing", {"cost": 2}),
        ("Wing (Costs 2)", "Wing", {"cost": 2}),
        ("Wing (cost: 3 actions)", "Wing", {"cost": 3}),
        ("Wing (2)", "Wing (2)", {"cost": 1}),
        ("Dash (Bonus Action)", "Dash", {"section": "bonus"}),
        ("Howl (1/Day; Wolf Form Only)", "Howl (Wolf Form Only)", {"uses": 1}),
        ("Howl (Recharge 9)", "Howl (Recharge 9)", {"recharge": None}),
    ],
)
def test_limits_are_read_from_the_name(written, name, fields):
    feature = read_feature(written, "")
    assert (feature.name, {field: getattr(feature, field) for field in fields}) == (name, fields)


def test_spells_are_read_with_their_uses():
    text = (
        "It casts (spell save DC 14, +6 to hit with spell attacks):\nCantrips (at will): light\n"
        "1st level (4 slots): shield, sleep\n2/Day Each: Fly (self, only), Fear 3/day: heal, harm"
    )
    feature = read_feature("Spellcasting", text, "trait")
    assert (feature.to_hit, feature.dc, feature.save) == (6, 14, None)
    assert [(each.label, each.names, each.uses, each.each) for each in feature.spells] == [
        ("Cantrips", ("light",), None, False),
        ("Level 1", ("shield", "sleep"), 4, False),
        ("2/day each", ("Fly (self, only)", "Fear"), 2, True),
        ("3/day", ("heal", "harm"), 3, False),
    ]


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        (
            "It regains 8 hit points at the start of its turn, unless it took cold damage.",
            "regains 8 unless cold",
        ),
        ("At the start of each of its turns, the ooze regains 5 hit points.", "regains 5"),
        ("When the puffball dies, it pops.", "remind at 0 hp"),
        ("If damage reduces it to 0 hit points, it may drop to 1 hit point instead.", "offer 1 hp"),
        ("At the start of its turn, it picks a color.", "remind at its turn"),
        ("Its allies have +2 to hit.", ""),
    ],
)
def test_traits_ask_for_their_reminders(text, figures):
    assert write_shorthand(read_feature("Trait", text, "trait")) == figures


def test_nothing_that_a_terminal_would_obey_is_kept():
    feature = read_feature("Bi\x1bte", "One\x07.\r\nTwo\u202e.")
    assert (feature.name, feature.text) == ("Bite", "One.\nTwo.")


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("Cold, Fire", "cold, fire"),
        ("cold; piercing, and slashing from nonmagical attacks", "cold; piercing and slashing (nonmagical)"),
        ("cold, piercing and slashing from non-magical weapons", "cold; piercing and slashing (nonmagical)"),
        ("nonmagical slashing", "slashing (nonmagical)"),
        ("fire while in water", "fire (while in water)"),
        ("fire, damage from spells, cold", "fire, cold; damage from spells"),
        ("all except fire", "all except fire"),
        ("all damage but fire, cold", "all damage but fire, cold"),
        ("—", ""),
    ],
)
def test_a_defense_keeps_its_condition(line, shown):
    assert defenses_text(read_defenses(line)) == shown
    assert read_defenses(shown) == read_defenses(line)


@pytest.mark.parametrize(
    "line", ["all except fire", "all but force, psychic, radiant", "everything except acid, cold"]
)
def test_an_exception_is_never_applied_as_a_defense(line):
    assert [each.type for each in read_defenses(line)] == [None]


def test_saves_and_legendary_counts_are_read_as_people_write_them():
    assert read_saves("Con +6, INT −1, Dexterity 7") == {"con": 6, "int": -1, "dex": 7}
    assert [read_legendary(each) for each in ("Uses: 4 (5 in Lair)", "two legendary actions", "")] == [
        4,
        2,
        None,
    ]
