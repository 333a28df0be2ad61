"""Events as sentences: the one home of the log's English.

It is here and not in `wording/` because `Table.news` is part of the library.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, zip_longest
from typing import Any

from upcard.rules.events.families import ClashEvent, EditEvent, Event, HitPointEvent, UndoEvent
from upcard.text.writing import counted, in_a_row, listed, numeral

# {s}, {is} and {has} agree with {who}.
SENTENCES: dict[str, str] = {
    "fight-began": "The fight begins, with {combatants}",
    "fight-ended": "The fight ends in round {round}",
    "xp-earned": "Each hero earns {each:,} XP, of {xp:,} in all",
    "fell": "{who} fell",
    "got-away": "{who} fled",
    "xp-possible": "With {who} counted as beaten, it would be {each:,} XP each",
    "xp-unknown": "No XP is counted for {who}, for lack of a CR",
    "levelled": "{who} reach{es} level {level}",
    "not-levelled": "{who} {has} no level to raise",
    "xp-shown": "A fight now ends with its XP",
    "xp-hidden": "A fight now ends without XP",
    "round-began": "Round {round}",
    "round-dealt": "Round {round}, with a new deal",
    "round-complete": "Round {round} is complete",
    "round-cut-short": "The round ends without {who}",
    "up": "{who} {is} up",
    "done": "{who} {is} done",
    "waiting-again": "{who} {is} waiting again",
    "acts-later": "{who} will act later",
    "steps-in": "{who} step{s} in",
    "still-to-act": "Still to act: {everyone}",
    "clash": "Clash: {showing}",
    "clash-asked": "{who} ask{s} {other} for a clash",
    "clash-declined": "{who} call{s} off the clash with {other}",
    "cards-awaited": "Waiting for cards: {who}",
    "dealt-again": "The cards are dealt again",
    "dealt-rest": "Cards are dealt to whoever had none",
    "drew": "{who} draw{s}",
    "redrew": "{who} draw{s} again",
    "took-card": "{who} take{s} the {card}",
    "took-secret-card": "{who} take{s} a card",
    "took-spare": "{who} entered a card that had been let go, so have a look at it",
    "kept-card": "{who} keep{s} the card",
    "swap-offered": "{who} offer{s} {other} a swap",
    "swapped": "{who} swap cards",
    "swap-declined": "{who} call{s} off the swap with {other}",
    "deck-ran-out": "The deck has run out, so {who} will act with the henches",
    "odd-count": "{who}'s count of {count} lies outside the {deck} deck, whose middle is {middle}",
    "joined-party": "{who} join{s} the party",
    "joined-fight": "{who} join{s} the fight",
    "prepared": "{who} {is} ready",
    "wave-prepared": "{who} {is} ready for round {wave}",
    "left": "{who} leave{s} the table",
    "sat-out": "{who} sit{s} this fight out",
    "came-back": "{who} {is} back",
    "hidden": "{who} {is} hidden",
    "revealed": "{who} {is} revealed",
    "surprised": "{who} {is} surprised",
    "not-surprised": "{who} {is} not surprised",
    "edited": "{who}'s {figure} is changed from {was} to {now}",
    "notes-edited": "{who}'s notes are changed",
    "card-edited": "{who}'s monster card is changed",
    "picture-edited": "{who}'s picture is changed",
    "unchanged": "Nothing changes for {who}",
    "grouped": "{who} share a card",
    "separated": "{who} now act{s} alone",
    "swarmed": "{who} become one swarm",
    "made-henches": "{who} act as henches",
    "fixed": "{who} act{s} on {count}",
    "unfixed": "{who} draw{s} a card",
    "companion": "{who} {is} played by {owner}",
    "summoned": "{who} last{s} as long as {owner} concentrates",
    "no-companion": "{who} {is} nobody's companion",
    "rolled": "Rolled {total}{type}{working}",
    "damaged": "{who} take{s} {amount}{source}{working}: {hp} of {max_hp} left",
    "damaged-out": "{who} take{s} {amount}{source}{working}: out",
    "damage-tallied": "{who} take{s} {amount}{source}{working}: {tally} taken in all",
    "healed": "{who} heal{s} {amount}: {hp} of {max_hp} left",
    "healing-tallied": "{who} heal{s} {amount}: {tally} taken in all",
    "temp-hp": "{who} {has} {amount} temporary hit points",
    "maximum": "{who}'s maximum is now {max_hp}, with {hp} left",
    "health-word": "{who} {is} {word}",
    "killed-outright": "That is enough to kill {who} outright",
    "death-saves": "{who} {has} made {saves} and failed {failures}",
    "stable": "{who} {is} stable",
    "dead": "{who} {is} dead",
    "kept-in": "{who} will stay in at 0 hit points",
    "not-kept-in": "{who} will be out at 0 hit points",
    "put-out": "{who} {is} out",
    "long-rest": "The party takes a long rest",
    "save-made": "{who} save{s} with {total}{working}",
    "save-failed": "{who} fail{s} with {total}{working}",
    "effect-began": "{who}: {text}",
    "effect-ended": "{text} ends on {who}",
    "concentration-save": "{who} {is} concentrating: Constitution save, DC {dc}",
    "concentration-kept": "{who} keep{s} concentration",
    "concentration-lost": "{who} lose{s} concentration",
    "dismissed": "{who} end{s} with the spell",
    "legendary-left": "{who} {has} {legendary} left",
    "uses-left": "{who}: {use}, {left} of {most} left",
    "counter-removed": "{who} no longer count{s} {use}",
    "recharged": "{who}'s {feature} is back: rolled {total}",
    "not-recharged": "{who}'s {feature} is still spent: rolled {total}",
    "reminder-dismissed": "A reminder about {who} is dismissed",
    "save-repeated": "{who} fail{s} the save",
    "attacked": "{who}, {feature}: {total} to hit{working}",
    "critical-hit": "{who}, {feature}: {total} to hit{working}, a critical hit",
    "overruled": "The roll now counts as: {feature}",
    "missed": "{feature} misses{target}",
    "save-lost": "{who} fail{s} without a roll{working}",
    "save-asked": "{who} must save against {feature}",
    "resisted": "{who} resist{s}, and save{s}",
    "saved": "{who} save{s}{against}",
    "not-saved": "{who} fail{s} the save{against}",
    "level-unknown": "{who}'s level is not known, so {text} gives no temporary hit points",
    "cast": "{who} cast{s} {feature}",
    "immune": "{who} {is} immune to {text}",
    "unaffected": "{text} does not work on a creature like {who}",
    "unsuited": "{text} is not meant for a creature like {who}",
    "not-healed": "{who} cannot be healed{working}",
    "revived": "{who} {is} revived: {hp} of {max_hp} left",
    "restored": "{who} now {has} {standing}",
    "turned": "{who} now fight{s} for the foes",
    "turned-back": "{who} fight{s} for the party again",
    "fled": "{who} flee{s}",
    "short-rest": "The party takes a short rest",
    "damage-chosen": "Monsters' damage is now {choice}",
    "criticals-chosen": "The rule for criticals is now “{choice}”",
    "reversed": "Reversed: {text}",
    "used": "{who} use{s} {feature}",
    "deck-chosen": "The deck is now {choice}",
    "way-chosen": "The way is now {title}",
    "redeal-chosen": "There is now a new deal each {choice}",
    "edition-chosen": "The table now plays the {choice} rules",
    "real-cards-on": "The table now draws real cards",
    "real-cards-off": "Upcard now deals",
    "draw-ahead-on": "The party now draws ahead",
    "draw-ahead-off": "The party no longer draws ahead",
    "drawing-phones": "Players now draw on their phones",
    "drawing-together": "Heroes now draw on the GM's screen",
    "drawing-off": "Nobody now draws by hand",
    "cards-only-on": "The table now plays with cards only",
    "cards-only-off": "The table now keeps hit points and effects",
    "group-turns-one": "A group now takes one turn",
    "group-turns-each": "A group's members now take a turn each",
    "back-chosen": "The card backs are now {choice}",
    "theme-chosen": "The theme is now {choice}",
    "undone": "Undone: {text}",
    "redone": "Redone: {text}",
    "claimed": "{who} {is} claimed by {phone}",
    "released": "{who} {is} freed by {phone}",
    "player-removed": "The GM removes {phone}",
}

_FIGURES = {
    "hp": "hit point maximum",
    "ac": "AC",
    "draw": "way of drawing",
    "alias": "shown name",
    "legendary": "number of legendary actions",
    "kept_in": "staying in at 0",
    "traits": "list of traits",
    "counters": "list of counters",
}


def news(events: Iterable[Event]) -> tuple[str, ...]:
    return tuple(map(sentence, events))


def sentence(event: Event) -> str:
    words = SENTENCES[event.kind].format_map(_Words(event))
    if isinstance(event, EditEvent) and event.player:
        words += f", by {event.player}'s player"
    return words if isinstance(event, UndoEvent) else f"{words}."


def with_whose_turn(text: str, events: Iterable[Event]) -> str:
    """A line of the log. Where nobody is named as dealing its damage, it says who was up."""
    up = next((each.during for each in events if isinstance(each, HitPointEvent) and each.during), "")
    return f"{text} (On {up}'s turn.)" if up else text


def _showing(event: ClashEvent) -> str:
    pairs = zip_longest(event.who, event.values)
    return listed(name if value is None else f"{name} ({numeral(value)})" for name, value in pairs)


def _in_runs(names: Sequence[str]) -> Iterable[str]:
    """Four or more that are numbered in a row become one, as in "Goblin 1–6"."""
    return names if len(names) < 4 else _joined_runs(names)


def _joined_runs(names: Iterable[str]) -> Iterator[str]:
    for kind, alike in groupby(names, lambda name: name[: name.rfind(" ") + 1]):
        for run in in_a_row(name.removeprefix(kind) for name in alike):
            marks = [f"{run[0]}–{run[-1]}"] if kind and len(run) > 3 else run
            yield from (kind + mark for mark in marks)


# Any other gap is the event's field of that name.
_GAPS: dict[str, Callable[[Any], str]] = {
    "who": lambda event: listed(_in_runs(event.who)),
    "everyone": lambda event: listed(_in_runs(event.who), most=30),
    "showing": _showing,
    "s": lambda event: "s" if len(event.who) == 1 else "",
    "es": lambda event: "es" if len(event.who) == 1 else "",
    "is": lambda event: "is" if len(event.who) == 1 else "are",
    "has": lambda event: "has" if len(event.who) == 1 else "have",
    "combatants": lambda event: counted(event.combatants or 0, "combatant"),
    "saves": lambda event: counted(event.successes or 0, "death save"),
    "legendary": lambda event: counted(event.left or 0, "legendary action"),
    "figure": lambda event: _FIGURES.get(event.figure) or event.figure,
    "was": lambda event: event.was or "none",
    "now": lambda event: event.now or "none",
    "type": lambda event: event.type and f" {event.type}",
    "working": lambda event: event.working and f" ({event.working})",
    "source": lambda event: (
        f" from {it}" if (it := "'s ".join(filter(None, [event.by, event.feature]))) else ""
    ),
    "against": lambda event: event.feature and f" against {event.feature}",
    "standing": lambda event: (
        f"{event.hp} of {event.max_hp} left" if event.max_hp else f"taken {event.tally} in all"
    ),
    "target": lambda event: f" {listed(_in_runs(event.who))}" if event.who else "",
    "title": lambda event: event.choice.title(),
    "phone": lambda event: event.phone or "the GM",
}


class _Words:
    """What stands in each gap of a sentence, worked out only if it is asked for."""

    def __init__(self, event: Event) -> None:
        self.event = event

    def __getitem__(self, gap: str) -> object:
        return _GAPS[gap](self.event) if gap in _GAPS else getattr(self.event, gap)
