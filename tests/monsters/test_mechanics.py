"""What follows from a hit, and how features name each other, as read from prose."""

import json
from dataclasses import replace
from random import Random

import pytest

from upcard.monsters.pasted import read_stat_blocks
from upcard.monsters.shorthand import write_shorthand
from upcard.monsters.writing import write_stat_block
from upcard.roster import Bestiary, read_file
from upcard.rules.effects.notation import write_rider

TOP = "Imp\nAC 12\nHP 9\nSpeed 30 ft.\n"
HIT = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) slashing damage"
SAVE = "Each creature within 10 ft. of the imp must succeed on a DC 12 Wisdom saving throw or "
FAIL = "Wisdom Saving Throw: DC 12, one creature within 10 feet. Failure: "
FALL = "must succeed on a DC 11 Strength saving throw or be knocked prone."
AGAIN = "repeat the saving throw at the end of each of its turns"
ARMS = f"Bite. {HIT}.\nClaws. {HIT}.\nSling. {HIT.replace('Melee', 'Ranged')}.\nHowl. {SAVE}weep.\n"


def card(text):
    """Whatever is read must be written back as plain prose, and read the same again."""
    (entry,) = read_stat_blocks(TOP + text)
    written = write_stat_block(entry)
    assert read_stat_blocks(written)[0].stat_block == entry.stat_block
    assert written.count("[") == text.count("[")
    return entry.stat_block


def riders(text, section="Actions"):
    (feature,) = card(f"{section}\nZap. {text}").features
    return "; ".join(f"{each.on}: {write_rider(each)}" for each in feature.riders)


@pytest.mark.parametrize(
    ("text", "stated"),
    [
        (
            f"{HIT}, and the target is grappled (escape DC 13). Until this grapple ends, the target is "
            "restrained, and the imp can't juggle.",
            "hit: Grappled, Restrained, escape DC 13",
        ),
        (
            f"{HIT}. If the target is a Small or smaller creature, it has the Grappled condition "
            "(escape DC 9) from one of five tails, and it has the Blinded condition until the grapple ends.",
            "hit: Grappled, Blinded, escape DC 9, up to Small",
        ),
        (
            f"{HIT}. If the target is a creature other than a plant or an ooze, it must succeed on a DC 11 "
            f"Constitution saving throw or be stunned for 2 minutes. It can {AGAIN}.",
            "fail: Stunned, 2 minutes, save ends, not plant or ooze",
        ),
        (
            f"{HIT}, and the target is grappled (escape DC 13). It must succeed on a DC 11 Constitution "
            f"saving throw or be poisoned for 1 hour. It can {AGAIN}.",
            "hit: Grappled, escape DC 13; fail: Poisoned, 1 hour, save ends",
        ),
        (
            f"{HIT}, and the target is knocked prone and deafened until the end of the imp's next turn.",
            "hit: Prone; hit: Deafened, until the user's next turn ends",
        ),
        (
            f"{HIT} plus 2 (1d4) cold damage. Its hit point maximum is reduced by an amount equal to the "
            "cold damage taken, and the imp regains hit points equal to that amount.",
            "hit: drains cold, feeds cold",
        ),
        (f"{HIT}, and the imp regains hit points equal to half the damage dealt.", "hit: feeds on half"),
        (
            f"{HIT}, and it is restrained by glue. As an action, it can make a DC 9 Strength check, "
            "escaping if it succeeds.",
            "hit: Restrained, escape DC 9",
        ),
        (
            f"{SAVE}be poisoned. While poisoned, it takes 3 (1d4 + 1) acid damage at the start of each of "
            "its turns and can't regain hit points.",
            "fail: Poisoned, 1d4+1 acid at start, no healing",
        ),
        (f"{SAVE}be charmed for 3 days.", "fail: Charmed"),
        (
            f"It targets a giant that it hears. It {FALL.replace('knocked prone', 'stunned for two rounds')}",
            "fail: Stunned, 2 rounds, only giant",
        ),
        (
            "The imp winks at one beast it can see. The target must make a DC 9 Wisdom saving throw. On a "
            "failed save, it falls unconscious for 1 round. On a success, it is blinded.",
            "fail: Unconscious, 1 round, only beast",
        ),
        (
            f"{FAIL}The target has the Blinded and Charmed conditions until the start of its next turn. "
            "Success: The target has the Prone condition.",
            "fail: Blinded, Charmed, until their next turn starts",
        ),
        (
            f"{FAIL}The target has the Stunned condition and repeats the save at the end of each of its "
            "turns. After 2 minutes, it succeeds automatically.",
            "fail: Stunned, 2 minutes, save ends",
        ),
        (
            f"{FAIL}It has the Deafened condition and repeats the save at the end of its next turn. "
            "Second Failure: It has the Stunned condition.",
            "fail: Deafened, save ends, then Stunned",
        ),
        (f"{FAIL}The target gains 1 Exhaustion level.", "fail: Exhaustion 1"),
    ],
)
def test_what_follows_is_read_where_it_is_plain(text, stated):
    assert riders(text) == stated


@pytest.mark.parametrize(
    "text",
    [
        f"{HIT}. On a critical hit, the target is knocked prone.",
        f"{HIT}, and the target is knocked prone, if it is Small.",
        f"{HIT}, and the target is stunned or blinded.",
        f"{HIT}, and the target is stunned, assuming that it can hear.",
        f"{HIT}, and the imp falls prone.",
        f"{HIT}, and the target is poisoned for 1d4 rounds.",
        f"{HIT}, and the target is grappled (escape DC 12) and poisoned for 1 minute.",
        f"{HIT}. If the target is an elf, it is stunned for 1 round.",
        f"{HIT}. If the target is an undead, it takes 3 (1d6) fire damage. It is blinded for 1 round.",
        f"{HIT}. The target is blinded. This lasts until the end of its next turn.",
        f"{HIT}. If this fells the target, it is poisoned for 1 hour. While poisoned, it is paralyzed.",
        f"{HIT}, and it must make a DC 9 Wisdom saving throw or take 2 (1d4) cold damage. It is restrained.",
        f"{SAVE}be frightened for 1 minute. It can repeat the saving throw at the start of each turn.",
        f"{SAVE}be frightened for 0 rounds.",
        f"Roll a die. If it is odd: {SAVE}be charmed. If it is even: {SAVE}be stunned.",
        "If splashed, the imp must succeed on a DC 12 Wisdom saving throw or be stunned for 1 round.",
        f"{FAIL}If the target is asleep, it has the Charmed condition.",
    ],
)
def test_nothing_is_made_of_prose_that_may_mean_something_else(text):
    assert riders(text) == ""


def test_a_parry_counts_against_one_attack():
    parry = "With a flourish, it adds 3 to its AC against one melee attack."
    assert riders(parry, "Reactions") == "self: AC +3, until their next turn starts, once"


def test_a_charge_and_its_damage_hang_on_the_same_words():
    (ram,) = card(
        f"Actions\nRam. {HIT}. If the target is a Huge or smaller creature and the imp moved 15+ feet "
        "straight toward it immediately before the hit, the target takes an extra 2 (1d4) fire damage and "
        "has the Prone condition."
    ).features
    assert write_shorthand(ram).endswith("1d4 fire on a charge; hit: Prone, up to Huge, when on a charge")


@pytest.mark.parametrize(
    ("text", "stated"),
    [
        ("makes five attacks: four with its bite and one with its claw.", "makes Bite ×4, Claws"),
        ("can use its Howl. It then makes two bite attacks.", "makes Bite ×2"),
        ("makes two Claw attacks and uses Howl. It can replace one with a wink.", "makes Claws ×2, Howl"),
        (
            "makes 4 attacks, using Bite, Claw, or Sling in any combination.",
            "makes Bite ×4; makes Claws ×4; makes Sling ×4",
        ),
        ("makes three melee attacks or one ranged attack.", "makes Bite ×3; makes Claws ×3; makes Sling"),
        (
            "makes two attacks: one with its bite and one with its claws or two with its sling.",
            "makes Bite, Claws; makes Sling ×2",
        ),
        ("makes one Bite attack. Alternatively, it can use Sling twice.", "makes Bite; makes Sling ×2"),
        ("makes three attacks: one with its bite and one with its claws.", ""),
        ("makes one Bite attack and two Claw attacks or two Sling attacks.", ""),
        ("makes one Bite attack and one Tail attack.", ""),
        ("makes two Bite attacks if it is hungry.", ""),
        ("makes as many Bite attacks as it likes.", ""),
    ],
)
def test_a_multiattack_names_what_it_makes(text, stated):
    assert write_shorthand(card(f"Actions\nMultiattack. The imp {text}\n{ARMS}").features[0]) == stated


def test_a_legendary_action_that_only_attacks_names_its_attack():
    block = card(
        f"Actions\n{ARMS}Legendary Actions\nBite. The imp makes a bite attack.\n"
        "Dart. The imp moves up to 5 feet, and it makes one Sling attack.\n"
        "Gulp. The imp makes one bite attack. A hit swallows the target."
    )
    assert [each.attacks for each in block.features[4:]] == [(("Bite",),), (("Sling",),), ()]


RUN = "If it moves at least 5 ft. straight toward a foe and then hits it with a claw attack on the same turn"


@pytest.mark.parametrize(
    ("text", "stated"),
    [
        (f"{RUN}, the target {FALL}", "Str 11; fail: Prone; adds to Claws"),
        (
            f"{RUN}, the target takes an extra 3 (1d6) damage. It {FALL}",
            "Str 11; 1d6 extra; fail: Prone; adds to Claws",
        ),
        (
            "It deals an extra 3 (1d6) damage when it hits a sleeper with a weapon attack.",
            "1d6 extra; adds to any",
        ),
        (
            "When it hits with a ranged attack at night, add an extra 3 (1d6) damage.",
            "1d6 extra; adds to Sling",
        ),
        ("When it hits with an attack, it deals an extra 3 (1d6) damage (included below).", "1d6 extra"),
    ],
)
def test_a_trait_adds_to_the_attacks_that_it_names(text, stated):
    assert write_shorthand(card(f"Knack. {text}\nActions\n{ARMS}").features[0]) == stated


CHOOSE = "It picks one of the following."
BREATHS = {"Soot Breath": f"{SAVE}be blinded.", "Hot Breath": f"{SAVE}take 7 (2d6) fire damage."}


@pytest.mark.parametrize(
    ("joint", "stop"),
    [("\n", "."), (" ", "."), ("\n", ":"), (None, "")],
    ids=["lines", "run on", "colons", "apart"],
)
def test_breaths_share_their_recharge_however_a_file_lays_them_out(joint, stop):
    name = "Breath Weapons (Recharge 5-6)"
    if joint:
        actions = {name: joint.join([CHOOSE, *(f"{each}{stop} {text}" for each, text in BREATHS.items())])}
    else:
        actions = {name: CHOOSE, **BREATHS}
    written = [{"name": each, "entries": [text]} for each, text in actions.items()]
    data = json.dumps(
        {"monster": [{"name": "Imp", "ac": [12], "hp": {"average": 9}, "dex": 10, "action": written}]}
    )
    (found,) = read_file(data.encode(), "imp.json", Bestiary(), Random(1))
    features = found.entry.stat_block.features
    assert [(each.name, each.recharge, write_shorthand(each)) for each in features] == [
        ("Breath Weapons", 5, ""),
        ("Soot Breath", None, "10 ft; Wis 12; fail: Blinded; shares Breath Weapons"),
        ("Hot Breath", None, "10 ft; Wis 12; 2d6 fire; shares Breath Weapons"),
    ]
    assert read_stat_blocks(write_stat_block(found.entry))[0].stat_block.features == features


def test_uses_in_a_lair_are_read_from_the_name():
    block = card(
        "Grit (2/Day, or 5/Day in Lair). It shrugs.\nLuck (1/Day, or 2/Day in Lair). [DC 9] It grins."
    )
    assert [(each.uses, each.lair_uses) for each in block.features] == [(2, 5), (1, 2)]


def test_nothing_is_guessed_beside_brackets():
    twice, fall = "The imp makes two Bite attacks.", f"{HIT}, and the target is knocked prone."
    stated = card(f"Actions\nMultiattack. [] {twice}\nBite. [+4 to hit] {fall}")
    assert [(it.attacks, it.riders) for it in stated.features] == [((), ())] * 2


def test_a_card_that_differs_from_its_prose_is_written_with_brackets():
    (entry,) = read_stat_blocks(f"{TOP}Actions\nMultiattack. It makes two Bite attacks.\n{ARMS}")
    first, *others = entry.stat_block.features
    for attacks in (), (("Claws", "Sling"),):
        block = replace(entry.stat_block, features=(replace(first, attacks=attacks), *others))
        assert read_stat_blocks(write_stat_block(replace(entry, stat_block=block)))[0].stat_block == block
