"""`upcard odds`: what the cards do, and which deck suits a fight."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from time import monotonic

from upcard import play
from upcard.cards.bonus import Bonus
from upcard.cards.deck import Deck
from upcard.cli.display import charts as pictures
from upcard.cli.display.odds import Page
from upcard.cli.display.output import console, print_json
from upcard.cli.entries import Fill, Pick, read_found
from upcard.cli.options import DeckName, Entries, Flag, Json, Repeated, TableName, WhoseView
from upcard.errors import Unknown, Unreadable
from upcard.odds import Progress, against_boss, as_json, contenders, which_deck, work_out
from upcard.rules.creatures.entry import Entry, Side
from upcard.rules.lineup.as_entries import lineup
from upcard.rules.terms import Edition
from upcard.rules.viewer import GM, PLAYERS

_BAR_AFTER = 0.3  # seconds of work before a progress bar is worth the flicker


def odds(
    *entries: Entries,
    deck: DeckName = None,
    head_to_head: Flag = False,
    dice: Flag = False,
    decks: Flag = False,
    boss: str | None = None,
    party: Repeated = (),
    numbers: Flag = False,
    table: TableName = None,
    as_: WhoseView = "gm",
    edition: Edition | None = None,
    pick: Pick = (),
    fill: Fill = (),
    json: Json = False,
) -> None:
    """Show the exact odds of the turn order, beside those of d20s.

    With no entries, it takes whoever is at the table.

        upcard odds +5 +0 "-1 adv"
        upcard odds "Aria +3" "6 goblins" --deck 1-10
        upcard odds --decks 1-30 3-35
        upcard odds "Aria +3" "Bram -1" Vampire --boss Vampire

    Parameters
    ----------
    head_to_head
        Show how often each acts before each other.
    dice
        Show how every chance differs from rolling d20s.
    decks
        Rank the named decks, and any that follow, by how close they come to d20s.
    boss
        Show how often the whole party acts before this one, and the reverse.
    party
        With --boss, someone to count as the party. Give it once for each.
    numbers
        Give tables of numbers with no bars or shading, as for a screen reader.
    as_
        Whose odds these are. Those for players hold only the party.
    edition
        The rules for surprise and for monsters, if not the table's.
    """
    if party and boss is None:
        raise Unreadable("--party says who is set against the boss, so it needs --boss NAME too.")
    present = play.peek(table)
    edition = edition or present.settings.edition
    chosen = present.settings.deck if deck is None else Deck.parse(deck)
    typed, given = _part_decks(entries) if decks else (list(entries), [])
    if not typed:
        present = replace(present, settings=replace(present.settings, edition=edition))
        who = lineup(present, PLAYERS if as_ == "players" else GM)
    elif as_ == "players":
        raise Unreadable("--as players shows the party at the table, so it takes no entries.")
    else:
        who = _read(typed, table, edition, pick, fill)
    if not (json or boss) and len(seated := contenders(who, edition)) == 1:
        who = [*who, Entry("+0", Bonus())]
        console().print(f"With nobody else to go by, here is {seated[0].label} against a plain +0.\n")

    found = fits = race = None
    overview = not (head_to_head or dice or decks or boss is not None)
    if boss is not None:
        with _progress() as progress:
            race = against_boss(who, chosen, boss, party, edition=edition, progress=progress)
    if head_to_head or dice or (json and race) or overview:
        with _progress() as progress:
            found = work_out(who, chosen, edition=edition, progress=progress)
    if decks:
        with _progress() as progress:
            fits = which_deck(who, [chosen, *given], edition=edition, progress=progress)

    if json:
        data = as_json.odds(found) if found else {}
        print_json(data | (as_json.boss(race) if race else {}) | (as_json.decks(fits) if fits else {}))
        return
    page = Page(console(), numbers=numbers)
    if found and overview:
        pictures.overview(page, found)
    if found and head_to_head:
        pictures.head_to_head(page, found)
    if found and dice:
        pictures.dice(page, found)
    if race:
        pictures.boss(page, race)
    if fits:
        pictures.decks(page, fits)


def _part_decks(arguments: Sequence[str]) -> tuple[list[str], list[Deck]]:
    """The entries, and the decks among them: nothing that names a deck is also an entry."""
    entries, decks = [], []
    for argument in arguments:
        try:
            decks += [Deck.parse(part) for part in argument.rstrip(",").split(",")]
        except Unknown:
            entries.append(argument)
    return entries, decks


def _read(
    typed: Sequence[str], table: str | None, edition: Edition, pick: Sequence[str], fill: Sequence[str]
) -> list[Entry]:
    """If nothing says who is in the party, those that show no sign of a foe count as friends."""
    found, _ = read_found(typed, play.bestiary_of(table, edition), pick=pick, fill=fill)
    if any(each.entry.side == "party" for each in found):
        return [each.entry for each in found]
    sides: dict[str | None, Side | None] = {"put": "ally", "leader": None}
    return [replace(each.entry, side=sides.get(each.reason, each.entry.side)) for each in found]


@contextmanager
def _progress() -> Iterator[Progress]:
    """Once work has taken a moment, a bar on standard error, or a line for each quarter if that is piped."""
    from rich import progress as bars

    errors, began, quarters = console(stderr=True), monotonic(), 0
    columns = "Working out the odds", bars.BarColumn(), bars.TaskProgressColumn()
    bar = bars.Progress(*columns, console=errors, transient=True)
    task = bar.add_task("", total=1)

    def report(done: float) -> None:
        nonlocal quarters
        if monotonic() - began < _BAR_AFTER:
            return
        if errors.is_interactive:
            bar.update(task, completed=done)
            bar.start()
        elif int(done * 4) > quarters:
            quarters = int(done * 4)
            errors.print(f"Working out the odds: {quarters * 25}%")

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()
