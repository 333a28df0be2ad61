"""How long a library of 3,000 monsters takes to read, in each format that holds libraries."""

import argparse
import json
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from statistics import median
from time import perf_counter

from upcard.roster import Bestiary, read_file

ABILITIES = ("Str", "Dex", "Con", "Int", "Wis", "Cha")


@dataclass
class Monster:
    name: str
    hp: int
    ac: int
    scores: list[int]
    traits: dict[str, str]
    actions: dict[str, str]


def monster(number: int, rng: Random) -> Monster:
    """Three traits and five actions. No two monsters share a text, so no cache helps."""
    it = f"creature {number}"

    def damage() -> str:
        count, sides, more = rng.randint(1, 6), rng.choice((4, 6, 8, 10, 12)), rng.randint(1, 8)
        return f"{count * (sides + 1) // 2 + more} ({count}d{sides} + {more})"

    traits = dict.fromkeys(
        ("Shy", "Dusky Hide", "Stubborn (3/Day)"),
        f"While the {it} stands in dim light, those who look for it from afar tend to look elsewhere.",
    )
    actions = {"Multiattack": f"The {it} makes three attacks: one with its bite and two with its claws."}
    for name in ("Bite", "Claw", "Tail"):
        actions[name] = (
            f"Melee Weapon Attack: +{rng.randint(2, 14)} to hit, reach 10 ft., one target. "
            f"Hit: {damage()} piercing damage plus {damage()} fire damage."
        )
    actions["Cinders (Recharge 5-6)"] = (
        f"The {it} coughs cinders over a 30-foot cone. Everyone there makes a DC {rng.randint(10, 22)} "
        f"Dexterity saving throw, taking {damage()} fire damage on a failure, or half as much on a success."
    )
    scores = [rng.randint(3, 24) for _ in ABILITIES]
    return Monster(it.title(), rng.randint(1, 300), rng.randint(8, 22), scores, traits, actions)


def improved_initiative(monsters: list[Monster]) -> str:
    def block(one: Monster) -> dict[str, object]:
        return {
            "Name": one.name,
            "Type": "Large monstrosity, unaligned",
            "HP": {"Value": one.hp},
            "AC": {"Value": one.ac},
            "Speed": ["30 ft."],
            "Abilities": dict(zip(ABILITIES, one.scores, strict=True)),
            "Traits": [{"Name": name, "Content": text} for name, text in one.traits.items()],
            "Actions": [{"Name": name, "Content": text} for name, text in one.actions.items()],
        }

    return json.dumps(
        {f"ImprovedInitiative.Creatures.{one.name}": json.dumps(block(one)) for one in monsters}
    )


def five_e_tools(monsters: list[Monster]) -> str:
    def entries(texts: dict[str, str]) -> list[object]:
        tagged = {name: text.replace("Melee Weapon Attack:", "{@atk mw}") for name, text in texts.items()}
        return [{"name": name, "entries": [text.replace("Hit: ", "{@h}")]} for name, text in tagged.items()]

    def block(one: Monster) -> dict[str, object]:
        return {
            "name": one.name,
            "size": ["L"],
            "type": "monstrosity",
            "hp": {"average": one.hp},
            "ac": [one.ac],
            "speed": {"walk": 30},
            **dict(zip(map(str.lower, ABILITIES), one.scores, strict=True)),
            "trait": entries(one.traits),
            "action": entries(one.actions),
        }

    return json.dumps({"monster": list(map(block, monsters))})


def fight_club(monsters: list[Monster]) -> str:
    def tags(**texts: object) -> str:
        return "".join(f"<{tag}>{text}</{tag}>" for tag, text in texts.items())

    def block(one: Monster) -> str:
        return tags(
            monster=tags(name=one.name, size="L", type="monstrosity", ac=one.ac, hp=one.hp, speed="30 ft.")
            + tags(**dict(zip(map(str.lower, ABILITIES), one.scores, strict=True)))
            + "".join(tags(trait=tags(name=name, text=text)) for name, text in one.traits.items())
            + "".join(tags(action=tags(name=name, text=text)) for name, text in one.actions.items())
        )

    return tags(compendium="\n".join(map(block, monsters)))


def statblocks(monsters: list[Monster]) -> str:
    def entries(texts: dict[str, str]) -> str:
        return "".join(f'  - name: {name}\n    desc: "{text}"\n' for name, text in texts.items())

    return "".join(
        f"```statblock\nname: {one.name}\nsize: Large\ntype: monstrosity\nac: {one.ac}\nhp: {one.hp}\n"
        f"speed: 30 ft.\nstats: {one.scores}\n"
        f"traits:\n{entries(one.traits)}actions:\n{entries(one.actions)}```\n"
        for one in monsters
    )


def plain_text(monsters: list[Monster]) -> str:
    def entries(texts: dict[str, str]) -> str:
        return "".join(f"{name}. {text}\n" for name, text in texts.items())

    return "\n".join(
        f"{one.name}\nLarge monstrosity, unaligned\nArmor Class {one.ac}\nHit Points {one.hp}\nSpeed 30 ft.\n"
        f"STR DEX CON INT WIS CHA\n{' '.join(f'{n} ({n // 2 - 5:+d})' for n in one.scores)}\nChallenge 5\n"
        f"{entries(one.traits)}Actions\n{entries(one.actions)}"
        for one in monsters
    )


FORMATS: dict[str, Callable[[list[Monster]], str]] = {
    "Improved Initiative": improved_initiative,
    "5etools": five_e_tools,
    "Fight Club": fight_club,
    "Fantasy Statblocks": statblocks,
    "Plain text": plain_text,
}


def main(count: int = 3_000, runs: int = 3) -> None:
    rng = Random(1)
    monsters = [monster(number, rng) for number in range(count)]
    for name, write in FORMATS.items():
        data, seconds = write(monsters).encode(), []
        for _ in range(runs):
            start = perf_counter()
            found = read_file(data, "library", Bestiary(), rng)
            seconds.append(perf_counter() - start)
        cards = [each.entry.stat_block for each in found if each.entry.stat_block]
        rolled = sum(bool(feature.damage) for card in cards for feature in card.features)
        print(
            f"{name}, {len(data) / 1e6:.1f} MB: {len(cards):,} cards with {rolled:,} damage rolls, median "
            f"{median(seconds):.2f} s, slowest of {runs} {max(seconds):.2f} s (target: 3,000 in 3 s)"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--monsters", type=int, default=3_000)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    main(arguments.monsters, arguments.runs)
