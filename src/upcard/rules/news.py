"""Events as sentences: the one home of the log's English.

It is here and not in `wording/` because `Table.news` is part of the library.
"""

from collections.abc import Iterable

from upcard.rules.events import Event, Kind
from upcard.rules.words import counted, listed

# {s}, {is} and {has} agree with {who}.
SENTENCES: dict[Kind, str] = {
    "fight-began": "The fight begins, with {combatants}",
    "fight-ended": "The fight ends in round {amount}",
    "round-began": "Round {amount}",
    "round-dealt": "Round {amount}, with a new deal",
    "round-complete": "Round {amount} is complete",
    "round-cut-short": "The round ends without {who}",
    "up": "{who} {is} up",
    "done": "{who} {is} done",
    "waiting-again": "{who} {is} waiting again",
    "still-to-act": "Still to act: {everyone}",
    "clash": "Clash: {who}",
    "clash-asked": "{who} ask{s} {text} for a clash",
    "clash-declined": "{who} call{s} off the clash with {text}",
    "cards-awaited": "Waiting for cards: {who}",
    "dealt-again": "The cards are dealt again",
    "dealt-rest": "Cards are dealt to whoever had none",
    "redrew": "{who} draw{s} again",
    "took-card": "{who} take{s} the {text}",
    "took-secret-card": "{who} take{s} a card",
    "kept-card": "{who} keep{s} the card",
    "swap-offered": "{who} offer{s} {text} a swap",
    "swapped": "{who} swap cards",
    "swap-declined": "{who} call{s} off the swap with {text}",
    "deck-ran-out": "The deck has run out, so {who} will act with the henches",
    "odd-count": "{who}'s count of {was} lies outside the {text} deck, whose middle is {now}",
    "joined-party": "{who} join{s} the party",
    "joined-fight": "{who} join{s} the fight",
    "prepared": "{who} {is} ready",
    "wave-prepared": "{who} {is} ready for round {amount}",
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
    "fixed": "{who} act{s} on {text}",
    "unfixed": "{who} draw{s} a card",
    "companion": "{who} {is} played by {text}",
    "summoned": "{who} last{s} as long as {text} concentrates",
    "no-companion": "{who} {is} nobody's companion",
    "rolled": "Rolled {amount}{type}{working}",
    "damaged": "{who} take{s} {amount}{working}: {left} of {most} left",
    "damaged-out": "{who} take{s} {amount}{working}: out",
    "damage-tallied": "{who} take{s} {amount}{working}: {left} taken in all",
    "healed": "{who} heal{s} {amount}: {left} of {most} left",
    "healing-tallied": "{who} heal{s} {amount}: {left} taken in all",
    "temp-hp": "{who} {has} {amount} temporary hit points",
    "maximum": "{who}'s maximum is now {most}, with {left} left",
    "health-word": "{who} {is} {text}",
    "killed-outright": "That is enough to kill {who} outright",
    "death-saves": "{who} {has} made {saves} and failed {left}",
    "stable": "{who} {is} stable",
    "dead": "{who} {is} dead",
    "kept-in": "{who} will stay in at 0 hit points",
    "not-kept-in": "{who} will be out at 0 hit points",
    "put-out": "{who} {is} out",
    "long-rest": "The party takes a long rest",
    "save-made": "{who} save{s} with {amount}",
    "save-failed": "{who} fail{s} with {amount}",
    "effect-began": "{who}: {text}",
    "effect-ended": "{text} ends on {who}",
    "concentration-save": "{who} {is} concentrating: Constitution save, DC {amount}",
    "concentration-kept": "{who} keep{s} concentration",
    "concentration-lost": "{who} lose{s} concentration",
    "dismissed": "{who} end{s} with the spell",
    "legendary-left": "{who} {has} {legendary} left",
    "uses-left": "{who}: {text}, {left} of {most} left",
    "counter-removed": "{who} no longer count{s} {text}",
    "recharged": "{who}'s {text} is back: rolled {amount}",
    "not-recharged": "{who}'s {text} is still spent: rolled {amount}",
    "reminder-dismissed": "A reminder about {who} is dismissed",
    "save-repeated": "{who} fail{s} the save",
    "attacked": "{who}, {text}: {amount} to hit{working}",
    "critical-hit": "{who}, {text}: {amount} to hit{working}, a critical hit",
    "used": "{who} use{s} {text}",
    "deck-chosen": "The deck is now {text}",
    "way-chosen": "The way is now {title}",
    "redeal-chosen": "There is now a new deal each {text}",
    "edition-chosen": "The table now plays the {text} rules",
    "real-cards-on": "The table now draws real cards",
    "real-cards-off": "Upcard now deals",
    "draw-ahead-on": "The party now draws ahead",
    "draw-ahead-off": "The party no longer draws ahead",
    "cards-only-on": "The table now plays with cards only",
    "cards-only-off": "The table now keeps hit points and effects",
    "group-turns-one": "A group now takes one turn",
    "group-turns-each": "A group's members now take a turn each",
    "back-chosen": "The card backs are now {text}",
    "theme-chosen": "The theme is now {text}",
    "undone": "Undone: {text}",
    "redone": "Redone: {text}",
    "claimed": "{who} {is} claimed by {text}",
    "released": "{who} {is} freed by {text}",
}

_FIGURES = {
    "hp": "hit point maximum",
    "ac": "AC",
    "draw": "way of drawing",
    "alias": "shown name",
    "legendary": "number of legendary actions",
    "kept_in": "staying in at 0",
    "counters": "list of counters",
}


def news(events: Iterable[Event]) -> tuple[str, ...]:
    return tuple(map(sentence, events))


def sentence(event: Event) -> str:
    words = SENTENCES[event.kind].format_map(_Words(event))
    words += f", by {event.by}'s player" if event.by else ""
    return words if event.kind in ("undone", "redone") else f"{words}."


class _Words:
    """What stands in each gap of a sentence, worked out only if it is asked for."""

    def __init__(self, event: Event) -> None:
        self.event = event

    def __getitem__(self, gap: str) -> object:
        event, alone = self.event, len(self.event.who) == 1
        match gap:
            case "who" | "everyone":
                return listed(event.who, most=8 if gap == "who" else 30)
            case "s":
                return "s" if alone else ""
            case "is":
                return "is" if alone else "are"
            case "has":
                return "has" if alone else "have"
            case "combatants":
                return counted(event.amount or 0, "combatant")
            case "saves":
                return counted(event.amount or 0, "death save")
            case "legendary":
                return counted(event.left or 0, "legendary action")
            case "figure":
                return _FIGURES.get(event.text, event.text)
            case "type":
                return f" {event.text}" if event.text else ""
            case "title":
                return event.text.title()
            case "was" | "now":
                return getattr(event, gap) or "none"
            case "working":
                return f" ({event.working})" if event.working else ""
        return getattr(event, gap)
