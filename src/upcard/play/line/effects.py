"""An effect or a spell in the GM's line: "stunned until end of aria", "conc bless on aria", "casts web"."""

import re
from contextlib import suppress

from upcard.errors import Unknown, Unreadable, UpcardError
from upcard.play.line.targets import splits
from upcard.play.line.words import AMOUNT, WORD, Meant, names, whole, without_save
from upcard.rules import moves
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.effects.adding import immune_to
from upcard.rules.effects.modifiers import Rider
from upcard.rules.effects.notation import describe, read_rider, write_duration
from upcard.rules.effects.typed import Meaning, meaning_of
from upcard.rules.lineup.finding import one_named
from upcard.rules.moves.effects import Lasts
from upcard.rules.spells.casters import titled
from upcard.rules.spells.spell import find_spell, spell_called
from upcard.rules.table import Table
from upcard.rules.terms import CONCENTRATING, CONDITIONS, EXHAUSTION, Ability
from upcard.rules.viewer import GM
from upcard.text.writing import counted

_ROUNDS = re.compile(r" (?:for )?([0-9]+) ?(?:r|rds?|rnds?|rounds?)(?= |$)", re.IGNORECASE)
_UNTIL = re.compile(
    r" (?:until|till?) (?:the )?(?:(start|end)\b(?: of)?(?: the)?(.*?)(?:['’]s)?(?: next)?(?: turn)?"
    r"|(.*?)(?:['’]s)?(?: next)? turn(?: (start|end)s)?)$",
    re.IGNORECASE,
)
_UNTIMED = re.compile(
    r" (?:until|till?|[es]on?t)\b| for (?:[0-9]|an?\b)| [0-9]+ ?(?:s|d|t|m)$"
    r"| (?:this |next |[0-9]+ ?)(?:turn|round|sec|second|day)s?\b| (?:turns|rounds|minutes|hours|days)$",
    re.IGNORECASE,
)
_SECRET = re.compile(" secret(?= |$)", re.IGNORECASE)
_ANYWAY = re.compile(" anyway(?= |$)", re.IGNORECASE)
_DC = re.compile(r" dc ?([0-9]{1,3})(?= |$)", re.IGNORECASE)
_LEVEL = re.compile(r" (?:at )?(?:level ([1-9])|([1-9])(?:st|nd|rd|th)(?: level)?)(?= |$)", re.IGNORECASE)
_SELF = re.compile(r"\b(?:me|(?:my|her|him|it|them)?self)\b", re.IGNORECASE)
_CAUSE = re.compile(r" (?:by|from) (.+)$", re.IGNORECASE)


def read_effect(text: str, table: Table, targets: list[Combatant]) -> Meant:
    text, secret = _SECRET.subn("", text)
    text, anyway = _ANYWAY.subn("", text)
    first, _, rest = text.strip().partition(" ")
    condition, edition = whole(first, CONDITIONS), table.settings.edition
    if condition == CONCENTRATING and len(targets) == 1:
        return _concentrate(
            f" {rest.removeprefix('on ')}", table, targets[0], secret=bool(secret), anyway=bool(anyway)
        )
    if len(targets) == 1 and _is_aimed(text, table, targets[0]):
        if secret:
            raise Unreadable("Put a secret spell on its target, as in “ogre bane secret”.")
        return read_cast(text + " anyway" * anyway, table, targets)
    # In "3d8 radiant at start wis 15 half", the save belongs to the damage.
    as_typed = meaning_of(text, edition)
    each_turn = any(each.at for each in as_typed.rider.modifiers) and not as_typed.name
    text, save, dc = (text, None, None) if each_turn else _without_dc(text)
    text, until, whose, rounds, lasts = _without_time(text, table)
    text, by = _without_cause(text, table)
    whose = by.id if by and until == "rounds" else whose
    if condition == "Grappled" and dc and not save:
        text, dc = f"{text} escape {dc}", None
    first, _, rest = text.strip().partition(" ")
    if not first:
        raise Unreadable("A save needs damage or an effect before it, as in “8d6 fire dex 15”.")
    # "invis" is Invisible, but "poison cloud" is not Poisoned.
    text = (
        f"{condition} {rest}".strip()
        if condition and (not rest or read_rider(rest) or rest.isdigit())
        else text.strip()
    )
    text = text[0].upper() + text[1:]
    meaning = meaning_of(text, edition)
    _require_understood(meaning, condition)
    who = tuple(one.id for one in targets)
    move = moves.AddEffect(
        who, text, until, whose, rounds, save, dc, bool(secret), by=by.id if by else None, anyway=bool(anyway)
    )
    lasts = lasts or _own_time(meaning.rider)
    lasts += f", until a {save.title()} save, DC {dc}" if save else ", until a save" * meaning.rider.repeats
    lasts += ", until hurt" * meaning.rider.until_hurt + ", in secret" * bool(secret)
    said = f"Put {meaning.text} on {names(targets)}{f', from {by.label}' if by else ''}{lasts}."
    does = (
        ""
        if (condition and len(meaning.rider.modifiers) == 1) or (by and meaning.rider.on == "self")
        else describe(meaning.rider.modifiers)
    )
    immune = [] if anyway else immune_to(table, meaning.rider, targets)
    return move, " ".join(
        filter(None, [said, does, f"Immune: {names(immune)}. Add “anyway” to insist." if immune else ""])
    )


def _is_aimed(text: str, table: Table, caster: Combatant) -> bool:
    """A spell and then names, as in "bless on aria", is no label."""
    spell, *on = re.split("(?i) on ", text, maxsplit=1)
    if on:
        return bool(find_spell(spell, table.settings.edition))
    with suppress(UpcardError):
        spell, aimed = _without_targets(_LEVEL.sub("", _without_dc(text)[0]), table, caster)
        return bool(aimed and find_spell(spell, table.settings.edition))
    return False


def _require_understood(meaning: Meaning, condition: str | None) -> None:
    """A time or an amount must never become part of a label."""
    first, *rest = meaning.text.split()
    if _UNTIMED.search(meaning.text) or (condition not in (None, EXHAUSTION) and rest and rest[0].isdigit()):
        raise Unreadable("How long? Write it like “2 turns”, “1 minute” or “until end of aria”.")
    if not (condition or meaning.rider.modifiers) and any(map(AMOUNT.match, rest)):
        raise Unreadable(
            f"Nobody here is called “{first[:40].lower()}”, and an amount comes straight after the names."
        )


def _own_time(rider: Rider) -> str:
    if not rider.duration:
        return ""
    words = write_duration(rider.duration)
    return f", {words}" if words.startswith("until") else f", for {words}"


def _concentrate(text: str, table: Table, caster: Combatant, *, secret: bool, anyway: bool) -> Meant:
    text, save, dc = _without_dc(text)
    text, until, _, rounds, lasts = _without_time(text, table)
    if until not in (None, "rounds"):
        raise Unreadable("A spell lasts for rounds or minutes, as in “conc bless 10 rounds”.")
    rest, time = _without_terms(text)
    if (given := read_rider(time)) and given.duration and given.duration.until == "rounds" and not until:
        text, until, rounds, lasts = rest, "rounds", given.duration.count, _own_time(given)
    spell, on = _without_targets(text, table, caster)
    meaning = meaning_of(spell or CONCENTRATING, table.settings.edition)
    _require_understood(meaning, None)
    if not until and not meaning.spell and (own := meaning.rider.duration):
        spell, until, rounds, lasts = meaning.text, "rounds", own.count, _own_time(meaning.rider)
    spell = meaning.name or spell
    who = tuple(one.id for one in on)
    move = moves.Concentrate(caster.id, spell, who, rounds if until else None, save, dc, secret, anyway)
    said = f"{caster.label} concentrates{spell and f' on {spell}'}"
    return move, f"{said}{f', which is on {names(on)}' if on else ''}{lasts}{', in secret' * secret}."


def read_cast(text: str, table: Table, casters: list[Combatant]) -> Meant:
    if len(casters) > 1:
        raise Unreadable("Name one caster.")
    text, anyway = _ANYWAY.subn("", f" {text}")
    text, _, dc = _without_dc(text)
    level = int(found[1] or found[2]) if (found := _LEVEL.search(text)) else None
    name, on = _without_targets(_LEVEL.sub("", text), table, casters[0])
    if not name:
        raise Unreadable("Name the spell, as in “casts hold person on ogre dc 15”.")
    spell = spell_called(name, table.settings.edition)
    move = moves.Cast(casters[0].id, spell.name, tuple(one.id for one in on), dc, level, anyway=bool(anyway))
    said = f"{casters[0].label} casts {titled(spell, level or 0)}{f' on {names(on)}' if on else ''}"
    return move, f"{said}{f', DC {dc}' if dc else ''}. {spell.told(max(0, (level or 0) - spell.level))}"


def _without_dc(text: str) -> tuple[str, Ability | None, int | None]:
    text, save, dc = without_save(text)
    if found := _DC.search(text) if dc is None and "escape" not in text.lower() else None:
        return _DC.sub("", text), None, int(found[1])
    return text, save, dc


def _without_targets(text: str, table: Table, caster: Combatant) -> tuple[str, list[Combatant]]:
    """The spell, and whom it is on. After a spell's whole name, the "on" may be left out."""
    spell, *on = re.split("(?i) (?:on|at)(?: |$)", text, maxsplit=1)
    if on:
        return spell.strip(), _targets(on[0], table, caster)
    words = text.split()
    known = (
        at for at in range(len(words), 0, -1) if find_spell(" ".join(words[:at]), table.settings.edition)
    )
    if at := next(known, 0):
        with suppress(Unknown, Unreadable):
            return " ".join(words[:at]), _targets(" ".join(words[at:]), table, caster)
    return spell.strip(), []


def _targets(text: str, table: Table, caster: Combatant) -> list[Combatant]:
    if not (words := WORD.findall(_SELF.sub(lambda _: caster.label, text))):
        raise Unreadable("On whom?")
    *_, (targets, rest, _) = splits(words, table)
    if rest:
        raise Unreadable(f"Nobody here is called “{' '.join(rest)[:40]}”.")
    return targets


def _without_cause(text: str, table: Table) -> tuple[str, Combatant | None]:
    """What follows "by" or "from" stays in the text, unless it names someone. A time may follow the name."""
    if (found := _CAUSE.search(text)) and not find_spell(text, table.settings.edition):
        name, time = _without_terms(found[1])
        with suppress(Unknown):
            return f"{text[: found.start()]} {time}", one_named(table, name, GM)
    return text, None


def _without_terms(text: str) -> tuple[str, str]:
    """The text, and then any end of it such as "for 1 minute"."""
    words = text.split(" ")
    ends = (
        at for at in range(1, len(words)) if (it := read_rider(" ".join(words[at:]))) and not it.modifiers
    )
    at = next(ends, len(words))
    return " ".join(words[:at]).rstrip(","), " ".join(words[at:])


def _without_time(text: str, table: Table) -> tuple[str, Lasts | None, str | None, int, str]:
    """The rest of the text; then how it is timed, by whose turns, for how many rounds, and that in words."""
    if found := _ROUNDS.search(text):
        return (
            _ROUNDS.sub("", text),
            "rounds",
            None,
            int(found[1]),
            f", for {counted(int(found[1]), 'round')}",
        )
    if not (found := _UNTIL.search(text)):
        return text, None, None, 1, ""
    text, name = text[: found.start()], (found[2] or found[3] or "").strip().lower()
    edge: Lasts = "end" if (found[1] or found[4] or "").lower() == "end" else "start"
    if name == "round" and edge == "end":
        return text, "round-end", None, 1, ", until the end of this round"
    own = name in ("", "its", "their", "his", "her", "next")
    whose = None if own else one_named(table, name, GM, card=True)
    owner = f"{whose.label}'s" if whose else "their"
    return text, edge, whose.id if whose else None, 1, f", until the {edge} of {owner} next turn"
