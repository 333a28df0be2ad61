"""What waits for a user's answer: reminders, requests and offers."""

from dataclasses import dataclass, replace

from upcard.bot.showing.message import ROW, Control
from upcard.bot.showing.text import mention, plain
from upcard.play.channels import Visitor
from upcard.play.commands.seats import Answer
from upcard.play.requests import Request
from upcard.rules import moves
from upcard.rules.table import Offer
from upcard.views.reminders import ReminderView

_AT_ONCE = ROW // 2


@dataclass(frozen=True)
class Question:
    text: str
    answers: list[Control]
    """One or two."""


def asked(questions: list[Question]) -> tuple[list[str], list[Control]]:
    """The lines for the first few, and one row with their answers."""
    if len(questions) == 1:
        return [f"> {questions[0].text}"], questions[0].answers
    first = list(enumerate(questions[:_AT_ONCE], 1))
    lines = [f"> **{number}:** {each.text}" for number, each in first]
    if more := len(questions) - len(first):
        lines.append(f"-# {more} more to come.")
    return lines, [
        replace(it, label=f"{number}: {it.label}") for number, each in first for it in each.answers
    ]


def of_reminder(it: ReminderView, seen: object, *, gm: bool) -> Question:
    answers = {True: it.yes, False: it.no} if it.kind != "rest" else {False: it.no}
    hint = " Heal them with `/do` first." * (it.kind == "rest")
    buttons = [
        Control(
            label,
            moves.AnswerReminder(it.id, yes),
            "primary" if it.usual == ("yes" if yes else "no") else "secondary",
            seen,
        )
        for yes, label in answers.items()
        if label
    ]
    if gm and not it.no:
        buttons.append(Control("Dismiss", moves.AnswerReminder(it.id, None), seen=seen))
    return Question(plain(it.text) + hint, buttons)


def of_request(here: Visitor, it: Request) -> Question:
    agree = "Hand over" if it.holder else "Deal it" if it.damage else "Agree"
    user = here.users.get(it.seat)
    return Question(
        plain(it.text) + (f" ({mention(user)})" if user else ""),
        [
            Control(agree, Answer(it.seat, it.id, whole=False), "primary"),
            Control("Refuse", Answer(it.seat, it.id, yes=False)),
        ],
    )


def of_offer(here: Visitor, it: Offer) -> Question:
    """To whoever may answer it, or else to its maker."""
    by, to = (here.saved.table.by_id[who] for who in (it.by, it.to))
    viewer, swap = here.viewer, it.kind == "swap"
    text = ("{} offers {} a swap." if swap else "{} asks {} to clash.").format(*map(viewer.calls, (by, to)))
    # One move declines both a swap and a clash, and Discord refuses two buttons with one id.
    if not viewer.plays(to):
        return Question(plain(text), [Control("Withdraw", moves.Decline(it.by, it.to), seen=it)])
    agree = moves.Swap(it.to, it.by) if swap else moves.Clash((it.to, it.by))
    no = Control("No", moves.Decline(it.to, it.by), seen=it)
    return Question(plain(text), [Control(it.kind.title(), agree, "primary"), no])
