"""The monster's turn in the GM's panel: its card, what it can roll, and whom the roll lands on."""

from collections.abc import Iterator

from upcard.bot.showing.message import EMBED, Control, Menu
from upcard.bot.showing.text import fitted, plain
from upcard.rules import moves
from upcard.rules.creatures.uses import uses
from upcard.rules.rolls.attacks import able_mates
from upcard.rules.table import Table
from upcard.views.rows import Row
from upcard.views.view import Known
from upcard.wording import phrases
from upcard.wording import rolls as in_words
from upcard.wording.stat_blocks import Line, MonsterCard, lair_only, legendary_first, monster_card


def card(table: Table, seen: Known) -> str:
    row, worded = next(_cards(table, seen), (None, None))
    return fitted(_lines(row, worded), EMBED) if row and worded else ""


def rolls(table: Table, seen: Known) -> Iterator[Control]:
    for row, worded in _cards(table, seen):
        mates, up = len(able_mates(table, table.by_id[row.id])), row.id == seen.up_id
        for section in worded.sections if up else worded.sections[:1]:
            for line in (each for each in section.lines if each.rolls and not (each.spent or row.lair)):
                name, hint = line.name if up else f"{row.name}: {line.name}", " · ".join(line.figures)
                for at, option in enumerate(line.options or [hint or line.note]):
                    yield Control(name, moves.RollAttack(row.id, line.feature, option=at), hint=option)
                if up and line.by_all and mates > 1:
                    yield Control(
                        f"{name}, all {mates}", moves.RollAttack(row.id, line.feature, group=True), hint=hint
                    )


def rolled(seen: Known) -> list[str]:
    if not ((roll := seen.roll) and roll.left):
        return []
    title = in_words.title(roll, {row.id: row.name for row in seen.combatants}) or "Roll"
    attacks = "; ".join(in_words.in_short(each).strip() for each in roll.attacks if not each.landed_on)
    return [f"**{plain(title, 120)}**", plain(attacks)]


def landing(seen: Known) -> Menu:
    """A roll that is shared lands whole on each, so it stays on offer for the rest."""
    choices = []
    if (roll := seen.roll) and (roll.left or roll.shared):
        left, targets = (
            None if roll.shared else roll.left,
            [it for it in roll.targets if not it.landed or roll.left],
        )

        def land(*who: str) -> moves.Land:
            return moves.Land(who, roll=roll.id, left=left, seen=roll.version)

        for it in targets:
            choices.append(Control(it.name, land(it.id), hint=in_words.outcome(it)))
        if roll.shared and targets[1:]:
            choices.append(Control("All of them", land(*(it.id for it in targets))))
        if roll.left > 1 and roll.count > 1:
            choices.append(
                Control("The next target gets only one attack", moves.Overrule(count=1, roll=roll.id))
            )
        for when, holds in roll.circumstances.items() if targets else ():
            label = f"{'Leave out' if holds else 'Count'} “{when}”"
            choices.append(
                Control(label, moves.Overrule(when, not holds, roll=roll.id), hint="Changes the roll")
            )
    return Menu("land", "Land it on…", tuple(choices))


def _cards(table: Table, seen: Known) -> Iterator[tuple[Row, MonsterCard]]:
    """Of whoever is up, and then of those who may take a legendary action now."""
    rows = {row.id: row for row in seen.combatants}
    legendary = (each.who_id for each in seen.reminders if each.kind == "legendary")
    for row in (rows[who] for who in dict.fromkeys([seen.up_id, *legendary]) if who in rows):
        if row.stat_block:
            attacks = (row.rolls or {}).get("attacks", "")
            worded = monster_card(
                table.stat_blocks[row.stat_block], row.uses, 0, seen.settings.edition, attacks
            )
            yield row, worded if row.id == seen.up_id else legendary_first(worded)
        elif (owner := table.by_id.get(table.lairs.get(row.id, ""))) and (block := table.stat_block(owner)):
            yield row, lair_only(monster_card(block, uses(table, owner)))


def _lines(row: Row, worded: MonsterCard) -> Iterator[str]:
    yield f"### {plain(row.name)}"
    figures = [row.hp is not None and f"{phrases.health(row)} hp", row.ac is not None and f"AC {row.ac}"]
    figures += [worded.speed, *(f"{each.name} {each}" for each in worded.pools)]
    yield plain(" · ".join(each for each in figures if each))
    saves = " · ".join(f"{each.name} {each.save}" for each in worded.abilities if each.save)
    yield from map(plain, (saves, *(f"{each.label} {each.text}" for each in worded.defenses)))
    for section in worded.sections:
        yield f"__{section.title}__"
        yield from map(_feature, section.lines)
    yield plain(row.notes or "")


def _feature(line: Line) -> str:
    spells = (
        f"{it.label} {it.pips or ''}".strip() + f": {', '.join(s.name for s in it.spells)}"
        for it in line.spells
        if it.pips or not all(spell.name in line.note for spell in it.spells)
    )
    parts = [str(line.pips or ""), line.limit, *line.figures, line.follows, line.note, *spells]
    return f"**{plain(line.name)}** {plain(' · '.join(filter(None, parts)), 400)}"
