"""The GM's private message: the whole order, what waits for an answer, and the monster's turn."""

from dataclasses import replace

from upcard.bot.showing import monster, order, questions
from upcard.bot.showing.message import CONTENT, NOTE, Control, Menu, Message, rows_of
from upcard.bot.showing.questions import Question
from upcard.bot.showing.text import fitted, plain, size
from upcard.play.channels import Visitor
from upcard.play.commands.history import Redo, Undo
from upcard.play.commands.seats import Joining
from upcard.rules import moves
from upcard.rules.viewer import GM
from upcard.text.writing import listed, numeral
from upcard.views.allowed import allowed, allowed_for
from upcard.views.view import Known, known
from upcard.wording import phrases

_OF_THE_TABLE = {
    "end-round": "End the round",
    "new-deal": "New deal",
    "end-fight": "End the fight",
    "short-rest": "Short rest",
    "long-rest": "Long rest",
}
_MOST_OF_A_KIND = 12


def panel(here: Visitor) -> Message:
    here.require_gm()
    table, version = here.saved.table, here.saved.version
    seen = known(table, GM)
    asked, answers = questions.asked(_questions(here, seen))
    foot = [*_secrets(seen), *asked, *monster.rolled(seen)]
    heading, room = order.heading(seen), CONTENT - NOTE
    lines, _ = order.lines(seen, max(0, room - sum(size(line) + 1 for line in (heading, *foot)) - 4))
    rolls = Menu("roll", "Roll…", tuple(replace(it, seen=version) for it in monster.rolls(table, seen)))
    more = Menu("more", "More…", tuple(replace(it, seen=version) for it in _more(here, seen)))
    rows = rows_of(_turn(here, seen), answers, monster.landing(seen), rolls, more)
    return Message(fitted([heading, *lines, *foot], room), rows, monster.card(table, seen), live=True)


def needs_the_gm(here: Visitor) -> bool:
    """Whether the channel's message leaves out something that the GM needs now."""
    seen = known(here.saved.table, GM)
    up = next((row for row in seen.combatants if row.id == seen.up_id), None)
    return bool((up and (up.hidden or up.stat_block)) or _questions(here, seen))


def _turn(here: Visitor, seen: Known) -> list[Control]:
    saved, buttons = here.saved, []
    if seen.round:
        buttons.append(Control("Next", moves.Next(seen.round, seen.up_id), "primary", "own"))
    elif moves.may(saved.table, moves.Deal()):
        buttons.append(Control("Deal", moves.Deal(), "primary", saved.version))
    up = GM.up(saved.table)
    if up and any(one.group == up.group and one.hidden == up.hidden for one in saved.table.waiting):
        buttons.append(Control("All done", moves.Flip(up.id, seen.round, group=True)))
    if seen.face_down and seen.round and not seen.complete:
        buttons.append(Control("Clash", "clash"))
    buttons += [Control("Undo", Undo(saved.version))] * bool(saved.head)
    return buttons + [Control("Redo", Redo(saved.version))] * (saved.last > saved.head)


def _secrets(seen: Known) -> list[str]:
    hidden = [row for row in seen.combatants if row.hidden]
    said = [
        hidden and f"Hidden: {phrases.each_named(hidden)}.",
        any(row.id == seen.up_id for row in hidden) and "The players do not see this turn.",
        seen.lingering and f"Still in force: {'; '.join(seen.lingering)}.",
    ]
    return [f"-# {plain(line, 200)}"] if (line := " ".join(each for each in said if each)) else []


def _questions(here: Visitor, seen: Known) -> list[Question]:
    table, version = here.saved.table, here.saved.version
    disputes = ([table.by_id[who] for who in pair] for pair in seen.disputes)
    won = Question(
        "All foes are out.", [Control("End the fight", moves.EndFight(), "primary", (version, "won"))]
    )
    return [
        *(questions.of_request(here, it) for it in here.seating.requests(table)),
        *(questions.of_offer(here, it) for it in seen.offers),
        *(
            Question(
                plain(f"{listed(one.label for one in pair)} have entered the same card. Who holds it?"),
                [Control(one.label, moves.Settle(one.id), seen=at) for one in pair],
            )
            for at, pair in enumerate(disputes)
        ),
        *(questions.of_reminder(it, version, gm=True) for it in seen.reminders),
        *[won] * seen.won,
    ]


def _more(here: Visitor, seen: Known) -> list[Control]:
    table, cards = here.saved.table, phrases.sharing(seen.combatants)
    waiting = [phrases.foremost(rows) for rows in cards if seen.round and not seen.by_the_cards]
    waiting = sorted((row for row in waiting if row.state == "waiting"), key=lambda row: row.side != "foe")
    acts = [
        Control(f"{row.name} acts", moves.Act(row.id, seen.round, seen.up_id or ""), hint=_value(row.value))
        for row in waiting[:_MOST_OF_A_KIND]
        if allowed_for(table, GM, row.id, ["act"])
    ]
    hidden = filter(None, ([row for row in rows if row.hidden] for rows in cards))
    reveals = [
        Control(f"Reveal {phrases.together(rows)}", moves.Hide(tuple(row.id for row in rows), hidden=False))
        for rows in hidden
    ]
    may, joining = allowed(table, GM), here.seating.joining
    labels = {"deal-rest": phrases.deal_rest(seen.round)} | _OF_THE_TABLE
    rest = [Control(label, moves.MOVES[name]()) for name, label in labels.items() if name in may]
    rest.append(Control(f"{'Close' if joining else 'Open'} the table to new players", Joining(not joining)))
    return [*acts, *reveals[: _MOST_OF_A_KIND * 2 - len(acts) - len(rest)], *rest]


def _value(value: float | None) -> str:
    return "" if value is None else f"Holds {numeral(value)}"
