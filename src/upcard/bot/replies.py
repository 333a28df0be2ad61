"""The private answer to what a user did."""

from dataclasses import replace

from upcard.bot.showing.hand import hand
from upcard.bot.showing.message import Message
from upcard.bot.showing.panel import panel
from upcard.play import Outcome
from upcard.play.channels import Visitor

NEW_LINK = "Your link to the GM's screen is new, and so are your tables' links. /upcard screen gives it."


def own_view(here: Visitor) -> Message:
    return panel(here) if here.is_gm else hand(here)


def reply(before: Visitor, outcome: Outcome, note: str = "") -> Message:
    """The table's own news holds secrets, so only the GM is given it."""
    moved = before.is_gm and outcome.saved.head != before.saved.head
    said = outcome.note or " ".join(outcome.saved.table.news if moved else ())
    return replace(own_view(before.after(outcome)), note=f"{note} {said}".strip())
