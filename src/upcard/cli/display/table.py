"""A view, drawn in the terminal: a spread of cards, then a line for each combatant."""

from rich.cells import cell_len
from rich.text import Text

from upcard.cli.display.output import console
from upcard.rules.bonus import SHORT
from upcard.rules.deck import Deck
from upcard.rules.views import Row, View
from upcard.rules.words import listed, numeral
from upcard.wording import phrases

WIDTH = 11
_MARKS = {"waiting": " ", "acting": "▶", "paused": "‖", "done": "✓", "out": "✗"}
_STYLES = {"waiting": "", "acting": "bold yellow", "paused": "yellow", "done": "dim", "out": "dim"}
_HEALTH = {"healthy": "green", "hurt": "yellow", "bloodied": "red", "down": "bold red", None: ""}


def draw(view: View, table: str, *, peek: bool) -> None:
    out, deck = console(), view.settings.deck
    secret = view.settings.way == "chaos" and not peek
    when = f"Round {view.round}" if view.round else "Between fights"
    about = f" · Way of {view.settings.way.title()} · {deck} deck · {table}"
    lines = [Text.assemble((when, "bold"), (about, "dim")), Text()]
    cards = [_card(rows, deck, peek) for rows in phrases.sharing(view.combatants) if rows[0].dealt]
    across = max(1, (out.width + 1) // (WIDTH + 1))
    for start in range(0, len(cards), across):
        spread = [Text(" ").join(parts) for parts in zip(*cards[start : start + across], strict=True)]
        lines += [line for line in spread if line.plain.strip()] + [Text()]
    lines += _columns([_cells(row, deck, secret and not row.face_up) for row in view.combatants])
    if view.combatants:
        lines.append(Text())
    for line in [*lines, *_footer(view)]:
        line.rstrip()
        out.print(line, soft_wrap=True)


def _card(rows: list[Row], deck: Deck, peek: bool) -> list[Text]:
    """One card, seven lines high, with the names of those who hold it."""
    standing = [row for row in rows if row.state != "out"] or rows
    row = min(standing, key=lambda row: ("acting", "paused", "waiting", "done", "out").index(row.state))
    inner, style = WIDTH - 2, _STYLES[row.state]
    if row.value is not None and (row.face_up or (peek and not row.done)):
        index = deck.face(row.card) if row.card is not None else "fixed" if row.fixed is not None else ""
        lifted = row.card is not None and row.value != row.card
        face = [
            Text(index.ljust(inner), "dim"),
            Text(numeral(row.value).center(inner), "bold red" if lifted else "bold"),
            Text(index.rjust(inner), "dim"),
        ]
    else:
        face = [Text(line, "blue") for line in ("░░░░░░░░░", "░░░░◆░░░░", "░░░░░░░░░")]
    a, b, c, d, flat, side = "╔╗╚╝═║" if row.state == "acting" else "╭╮╰╯─│"
    names = list(
        Text(phrases.together(rows), style).wrap(console(), WIDTH, justify="center", overflow="ellipsis")
    )
    if len(names) > 2:
        names[1] = Text(f"…{names[-1].plain.strip()}", style)
    names = [*names, Text()][:2]
    for name in names:
        name.align("center", WIDTH)
    return [
        Text(a + flat * inner + b, style),
        *(Text.assemble((side, style), line, (side, style)) for line in face),
        Text(c + flat * inner + d, style),
        *names,
    ]


def _cells(row: Row, deck: Deck, face_down: bool) -> list[Text]:
    style = _STYLES[row.state]
    value = "" if not row.dealt else "?" if face_down or row.value is None else numeral(row.value)
    draw = SHORT[row.draw or "plain"]
    remarks = [
        "" if face_down or row.group not in (None, row.id) else phrases.working(row, deck),
        "ally" if row.side == "ally" else "",
        "swarm" if row.swarm else "",
        "hidden" if row.hidden else "",
        f"shown as {row.alias}" if row.alias else "",
        "surprised" if row.surprised else "",
        f"legendary {row.legendary[0]}/{row.legendary[1]}" if row.legendary else "",
        phrases.fate(row),
        row.notes or "",
    ]
    effects = [f"{each.text} until {each.until}" if each.until else each.text for each in row.effects]
    return [
        Text(f"{_MARKS[row.state]} {value:>4}", style),
        Text(row.name, style or ("bold" if row.side == "party" else "")),
        Text(f"{row.bonus}{draw}" if row.bonus and row.fixed is None else "", "dim"),
        Text(phrases.health(row), _HEALTH[row.health]),
        Text(f"AC {row.ac}" if row.ac is not None else "", "dim"),
        Text(" · ").join([Text(each, "cyan") for each in effects] + [Text(r, "dim") for r in remarks if r]),
    ]


def _columns(rows: list[list[Text]]) -> list[Text]:
    widths = [max(cell_len(cell.plain) for cell in column) for column in zip(*rows, strict=True)]
    return [
        Text("  ").join(
            cell + " " * (width - cell.cell_len) for cell, width in zip(row, widths, strict=True) if width
        )
        for row in rows
    ]


def _footer(view: View) -> list[Text]:
    name = {row.id: row.name for row in view.combatants}
    cardless = [
        rows[0].name
        for rows in phrases.sharing(view.combatants)
        if view.round and any(map(phrases.awaits_card, rows))
    ]
    waiting = f"Waiting for cards: {listed(cardless)}. Use “upcard card NAME CARD” or “upcard deal-rest”."
    if view.up:
        status = f"{view.up} is up." + (f" Next: {view.next}." if view.next else "")
    elif view.complete:
        status = f"Round {view.round} is complete. “upcard next” starts round {view.round + 1}."
    elif cardless:
        status = waiting
    elif view.round:
        status = "Nobody is acting. “upcard act NAME” begins a turn."
    elif view.combatants:
        status = "“upcard deal” starts a fight."
    else:
        status = 'Nobody is here yet. Begin with: upcard party "Aria +3" "Bram -1"'
    notices = [
        *([waiting] if cardless else []),
        *(f"Still in force during this turn: {effect}." for effect in view.lingering),
        *(
            f"{name[a]} and {name[b]} claim one card. “upcard settle NAME” says whose."
            for a, b in view.disputes
        ),
        *(f"{name[offer.by]} offers {name[offer.to]} a swap." for offer in view.offers),
        *([f"In a clash: {listed(name[who] for who in view.clash)}."] if view.clash else []),
        *([f"Sitting out: {listed(row.name for row in view.away)}."] if view.away else []),
    ]
    said = [line for line in dict.fromkeys([*view.news, *notices]) if not status.startswith(line.rstrip("."))]
    return [*map(Text, said), Text(status, "bold")]
