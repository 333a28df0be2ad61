"""The data.json of Obsidian's Initiative Tracker plugin: players, parties and saved encounters."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from upcard.roster.found import Found
from upcard.roster.loose import Loose
from upcard.roster.reading import Reading
from upcard.rules.bonus import Bonus
from upcard.rules.entry import Entry, Side
from upcard.rules.words import signed


def recognises(data: Loose) -> bool:
    return isinstance(data["players"].raw, list) and ("parties" in data or "encounters" in data)


def read(data: Loose, reading: Reading) -> list[Found]:
    players = {each["name"].text: each for each in data["players"]}
    unplaced = dict(players)
    found = []
    for party in data["parties"]:
        names = [name.text for name in party["players"]]
        members = [players.get(name) or Loose({"name": name}) for name in names]
        found += _section(party["name"].text or "Party", members, reading, "party")
        for name in names:
            unplaced.pop(name, None)
    found += _section("Other players" if found else "Players", unplaced.values(), reading, "party")
    for name, encounter in data["encounters"].items():
        found += _section(name, encounter["creatures"], reading)
    return found + [replace(each, library=True) for each in _section("Homebrew", data["homebrew"], reading)]


def _section(
    name: str, creatures: Iterable[Loose], reading: Reading, side: Side | None = None
) -> list[Found]:
    """The plugin lists three goblins one by one. Here they are one entry."""
    place = f"“{Loose(name).text[:60]}”"
    with reading.at(place):
        counts = Counter(_creature(each, side, place, reading) for each in creatures if each["name"].text)
        section = reading.section(name) if counts else ""
        return [
            replace(each, entry=replace(each.entry, count=n), section=section) for each, n in counts.items()
        ]


def _creature(data: Loose, side: Side | None, place: str, reading: Reading) -> Found:
    reading.count()
    terms = [
        each.number for each in (list(data["modifier"]) or [data["modifier"]]) if each.number is not None
    ]
    side = "party" if data["player"].yes else "ally" if data["friendly"].yes else side
    entry = Entry(
        data["name"].text,
        Bonus(sum(terms)) if terms else None,
        hp=data["hp"].number or None,
        ac=data["ac"].number,
        side=side,
        hidden=data["hidden"].yes,
    )
    found = reading.look_up(entry, place)
    if len(terms) > 1:
        found = replace(found, working=f"{entry.bonus} = modifiers {', '.join(map(signed, terms))}")
    return replace(found, entry=replace(found.entry, name=data["display"].text or found.entry.name))
