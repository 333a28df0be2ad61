"""A monster card as short texts, for the page, the terminal and the printer to lay out."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from upcard.rules.creatures.entry import Entry
from upcard.rules.creatures.stat_block import DamageDice, Defense, Feature, Section, Spells, StatBlock
from upcard.rules.creatures.uses import LEGENDARY, POOLS, costs_of
from upcard.rules.effects.known import LEGENDARY_RESISTANCE
from upcard.rules.effects.notation import write_rider
from upcard.rules.rolls.attacks import made_by, own_riders
from upcard.rules.spells.casters import Listed, caster_level, spells_on, steps_of
from upcard.rules.terms import ABILITIES, Edition, modifier
from upcard.text.spell_lists import without_spell_lists
from upcard.text.writing import listed, signed
from upcard.wording.spells import spell_note
from upcard.wording.unread import unread

Uses = Mapping[str, tuple[int, int]]
"""By name, how many are left and how many there are."""

_MOST_PIPS = 6
_TITLES: dict[Section, str] = {
    "action": "Actions",
    "bonus": "Bonus actions",
    "reaction": "Reactions",
    "legendary": "Legendary actions",
    "mythic": "Mythic actions",
    "lair": "Lair actions",
    "trait": "Traits",
}


@dataclass(frozen=True)
class Pips:
    name: str
    """The name to spend it by."""
    left: int
    most: int

    def __str__(self) -> str:
        if self.most > _MOST_PIPS:
            return f"{self.left}/{self.most}"
        return "◆" * self.left + "◇" * (self.most - self.left)


@dataclass(frozen=True)
class Fact:
    label: str
    text: str


@dataclass(frozen=True)
class AbilityLine:
    """What is not known is a dash."""

    name: str
    score: str
    modifier: str
    save: str


@dataclass(frozen=True)
class SpellName:
    name: str
    pips: Pips | None
    listed: Listed | None = None
    """If it is known, and so can be cast."""
    spent: bool = False


@dataclass(frozen=True)
class SpellLine:
    label: str
    pips: Pips | None
    spells: tuple[SpellName, ...]


@dataclass(frozen=True)
class Line:
    """One trait or action."""

    name: str
    feature: str
    """The name to roll it by."""
    rolls: bool
    pips: Pips | None
    limit: str
    to_hit: str
    reach: str
    save: str
    damage: str
    note: str
    """Always shown."""
    text: str
    """The GM's whole text, where the figures already say much of it. It may be small or folded away."""
    spells: tuple[SpellLine, ...]
    follows: str = ""
    """What Upcard will put on the target, where no note of Upcard's own says so."""
    options: tuple[str, ...] = ()
    """The ways of making its attacks, if there are several."""
    spent: bool = False
    by_all: bool = False
    """A whole group can roll it at once."""

    @property
    def figures(self) -> tuple[str, ...]:
        """In the order of play: an attack's save comes after its damage."""
        last = (self.damage, self.save) if self.to_hit else (self.save, self.damage)
        return tuple(filter(None, (self.to_hit, self.reach, *last)))


@dataclass(frozen=True)
class CardSection:
    title: str
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class MonsterCard:
    name: str
    kind: str
    speed: str
    defenses: tuple[Fact, ...]
    abilities: tuple[AbilityLine, ...]
    facts: tuple[Fact, ...]
    pools: tuple[Pips, ...]
    """The uses that are on no line: legendary actions and resistance, the reaction, the GM's counters."""
    sections: tuple[CardSection, ...]
    text: str
    spell_notes: tuple[Fact, ...]
    """What its spells do. They go last, so that the rest is still read at a glance."""


def monster_card(
    block: StatBlock,
    uses: Uses | None = None,
    legendary: int = 0,
    edition: Edition | None = None,
    attacks: str = "",
) -> MonsterCard:
    """The card of a combatant with these uses left, or of a fresh one with so many legendary actions.

    Spells differ by edition, so without one they are only named. `attacks` is what applies to its rolls to
    hit.
    """
    full = ({LEGENDARY: legendary} if legendary else {}) | block.uses
    counts = {name: (most, most) for name, most in full.items()} | dict(uses or {})
    pips = {name: Pips(name, *count) for name, count in counts.items()}
    pools = [pips.pop(name) for name in (LEGENDARY, LEGENDARY_RESISTANCE) if name in pips]
    pools += [each for name, each in pips.items() if name not in block.uses]

    known = spells_on(block, edition) if edition else ()
    sections: dict[str, list[Line]] = {title: [] for title in ("Actions", "Spells", *_TITLES.values())}
    for feature in block.features:
        title = "Spells" if feature.spells and feature.section == "trait" else _TITLES[feature.section]
        own = {each.written: each for each in known if each.feature == feature}
        sections[title].append(_line(block, feature, own, counts, attacks))
    immune = [defenses_text(block.immunities), block.condition_immunities]
    return MonsterCard(
        name=block.name,
        kind=_joined(" · ", _joined(" ", block.size, block.type), block.cr and f"CR {block.cr}"),
        speed=block.speed,
        defenses=_facts(
            vulnerable=defenses_text(block.vulnerabilities),
            resists=defenses_text(block.resistances),
            immune=_joined("; ", *immune),
        ),
        abilities=_abilities(block),
        facts=_facts(Skills=block.skills, Senses=block.senses, Languages=block.languages),
        pools=tuple(pools),
        sections=tuple(CardSection(title, tuple(lines)) for title, lines in sections.items() if lines),
        text=block.text,
        spell_notes=_spell_notes(block, known),
    )


def lair_only(card: MonsterCard) -> MonsterCard:
    """The card as it is needed on its lair's turn."""
    sections = tuple(each for each in card.sections if each.title == _TITLES["lair"])
    kind = f"The lair of {card.name}" + ", whose card has no lair actions" * (not sections)
    return MonsterCard(card.name, f"{kind}.", "", (), (), (), card.pools, sections, "", ())


def legendary_first(card: MonsterCard) -> MonsterCard:
    """The card as it is needed between the monster's turns."""
    sections = sorted(card.sections, key=lambda each: each.title != _TITLES["legendary"])
    return replace(card, sections=tuple(sections))


def _joined(joint: str, *texts: str) -> str:
    return joint.join(filter(None, texts))


def _facts(**texts: str) -> tuple[Fact, ...]:
    return tuple(Fact(label, text) for label, text in texts.items() if text)


def _abilities(block: StatBlock) -> tuple[AbilityLine, ...]:
    if all(number is None for number in (*block.scores, *block.saves)):
        return ()
    return tuple(
        AbilityLine(
            ability.title(),
            "–" if score is None else str(score),
            "–" if score is None else signed(modifier(score)),
            "–" if save is None else signed(save),
        )
        for ability, score, save in zip(ABILITIES, block.scores, block.saves, strict=True)
    )


def _line(block: StatBlock, feature: Feature, known: Mapping[str, Listed], uses: Uses, attacks: str) -> Line:
    repeats = not block.built_in and bool(feature.damage or feature.spells)
    made = [made_by(block, feature, option) for option in range(len(feature.attacks) or 1)]
    limited = feature.use
    spent = any(uses.get(name, (cost,))[0] < cost for name, cost in costs_of(feature).items())
    spells = feature.spells or ((Spells("Casts", tuple(known)),) if known else ())
    text = without_spell_lists(feature.text) if feature.spells else feature.text
    return Line(
        name="Attacks" if feature.name == "Multiattack" else feature.name,
        feature=feature.name,
        rolls=bool(made[0] or own_riders(feature) or (feature.section in POOLS and not spells)),
        pips=_pips(limited, uses)
        if limited != LEGENDARY_RESISTANCE and (feature.recharge or feature.uses or feature.shares)
        else None,
        limit=_limit(feature),
        to_hit="" if feature.to_hit is None else _joined(", ", signed(feature.to_hit), attacks),
        reach=feature.reach,
        save=_save(feature),
        damage=_joined(
            ", ", damage_text(feature.damage), f"regains {feature.regains}" * bool(feature.regains)
        ),
        note=_joined(" ", "" if block.built_in else unread(feature), "" if repeats else text),
        text=text if repeats else "",
        spells=tuple(_spell_line(each, known, uses, spent=spent) for each in spells),
        follows="; ".join(write_rider(it) for it in feature.riders if not (block.built_in and feature.text)),
        options=tuple(map(_made, feature.attacks)) if feature.attacks[1:] else (),
        spent=spent,
        by_all=feature.section == "action" and any(each.to_hit is not None for each in made[0]),
    )


def _pips(name: str, uses: Uses) -> Pips | None:
    return Pips(name, *uses[name]) if name in uses else None


def _made(names: tuple[str, ...]) -> str:
    return ", ".join(name + f" ×{count}" * (count > 1) for name, count in Counter(names).items())


def _spell_notes(block: StatBlock, known: Iterable[Listed]) -> tuple[Fact, ...]:
    notes = {}
    for each in known:
        spell = each.spell
        higher = f" Each higher slot adds {spell.higher}." if each.slots and spell.higher else ""
        if higher or each.title not in notes:
            notes[each.title] = spell_note(spell, steps_of(spell, each.level, caster_level(block))) + higher
    return tuple(Fact(*each) for each in sorted(notes.items()))


def _limit(feature: Feature) -> str:
    return _joined(
        ", ",
        {None: "", 6: "recharge 6"}.get(feature.recharge, f"{feature.recharge}–6"),
        f"{feature.uses}/{feature.per}" if feature.uses and feature.per else "",
        f"costs {feature.cost}" if feature.cost != 1 else "",
    )


def _save(feature: Feature) -> str:
    if feature.dc is None:
        return ""
    return f"{feature.save.title() if feature.save else 'DC'} {feature.dc}{', half' * feature.half}"


def _spell_line(spells: Spells, known: Mapping[str, Listed], uses: Uses, *, spent: bool) -> SpellLine:
    shared = _pips(spells.label, uses) if spells.uses and not spells.each else None
    names = []
    for name in spells.names:
        own = _pips(name, uses) if spells.uses and spells.each else None
        names.append(
            SpellName(name, own, known.get(name), spent or any(it and not it.left for it in (own, shared)))
        )
    return SpellLine(spells.label, shared, tuple(names))


def damage_text(damage: tuple[DamageDice, ...]) -> str:
    """Such as "1d8+2 slashing (or 1d10+2 slashing two-handed) + 1d6 fire"."""
    others = [part for part in damage[1:] if part.instead]
    if len({it.type for it in others}) > 1 and len({it.when for it in others}) == 1:
        usual = damage_text(tuple(part for part in damage if part not in others))
        return (
            f"{usual} (or {' + '.join(_dice_text(replace(it, when='')) for it in others)} {others[0].when})"
        )
    alternatives = "".join(f" (or {_dice_text(part)})" for part in others)
    added = "".join(f"{',' * bool(it.when)} + {_dice_text(it)}" for it in damage[1:] if not it.instead)
    return _dice_text(damage[0]) + alternatives + added if damage else ""


def _dice_text(part: DamageDice) -> str:
    return _joined(" ", part.dice.replace("-", "−"), part.type or "", part.when)


def defenses_text(defenses: tuple[Defense, ...]) -> str:
    """Such as "cold, fire; piercing and slashing (nonmagical)"."""
    groups: dict[str, list[str]] = {"": []}
    for each in defenses:
        if each.type:
            groups.setdefault(each.when, []).append(each.type)
    texts = [
        f"{listed(types, most=13)} ({when})" if when else ", ".join(types) for when, types in groups.items()
    ]
    return _joined("; ", *texts, *(each.when for each in defenses if not each.type))


def card_json(entry: Entry) -> dict[str, Any]:
    """What `upcard monster --json` gives for one monster."""
    block = entry.stat_block or StatBlock(entry.name)
    plain = ("size", "type", "cr", "speed", "skills", "senses", "languages", "condition_immunities", "text")
    card: dict[str, Any] = {
        "name": entry.name,
        "bonus": None if entry.bonus is None else entry.bonus.flat,
        "hp": entry.hp,
        "ac": entry.ac,
        "legendary": entry.legendary,
        "scores": dict(zip(ABILITIES, block.scores, strict=True)),
        "saves": dict(zip(ABILITIES, block.saves, strict=True)),
    } | {name: getattr(block, name) for name in plain}
    for name in ("resistances", "immunities", "vulnerabilities"):
        card[name] = [defenses_text((each,)) for each in getattr(block, name)]
    for section, title in _TITLES.items():
        features = (each for each in block.features if each.section == section)
        card[title.lower().replace(" ", "_")] = list(map(_feature_json, features))
    return card


def _feature_json(feature: Feature) -> dict[str, Any]:
    fields = asdict(feature)
    del fields["section"]
    return fields | {
        "damage": [
            asdict(part) if part.when else {"dice": part.dice, "type": part.type} for part in feature.damage
        ],
        "spells": [asdict(each) | {"names": list(each.names)} for each in feature.spells],
        "stopped_by": list(feature.stopped_by),
        "riders": [f"{each.on}: {write_rider(each)}" for each in feature.riders],
    }
