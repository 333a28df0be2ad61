"""What a press on a button or a choice in a menu does."""

from dataclasses import replace

from upcard.bot import joining
from upcard.bot.drafts import draft
from upcard.bot.replies import own_view, reply
from upcard.bot.showing.hand import hand
from upcard.bot.showing.message import Control, Menu, Message, rows_of
from upcard.bot.showing.panel import needs_the_gm, panel
from upcard.errors import Illegal, TooLate
from upcard.play import Action, Database, calls, channels
from upcard.play.channels import Caller, Visitor
from upcard.play.commands.seats import Claim
from upcard.rules import moves
from upcard.rules.events.sentences import news
from upcard.rules.viewer import GM, PLAYERS
from upcard.views.allowed import allowed_for
from upcard.views.view import known
from upcard.wording.order import as_text

MOVED_ON = "The table had already moved on, so this press did nothing."


def press(db: Database, caller: Caller, id: str, chosen: list[str], *, private: bool) -> Message | None:
    """`chosen` is a button's id, or those of a menu's choices. Not every press needs an answer."""
    here = channels.visit(db, caller.channel, caller.user)
    match chosen[0].split(" "):
        case ["hand"]:
            return own_view(here)
        case ["panel"]:
            return panel(here)
        case ["order"]:
            return Message(
                files=(("order.txt", as_text(known(here.saved.table, PLAYERS))),), note="The whole order:"
            )
        case ["join"]:
            return joining.choice(db, caller)
        case ["claim", who]:
            return joining.join(db, caller, id, Claim(who))
        case ["act", round, *ids] if round.isdecimal():
            return _act(here, id, int(round), *ids[:2], private=private)
        case ["clash", *seen]:
            return _clash(here, id, seen)
        case ["with", round, _] if round == str(here.saved.table.round):
            return _done(here, id, _clash_of(here, [each.split(" ")[-1] for each in chosen]), private=True)
    offered = own_view(here) if private else draft(here).message
    if not (control := next((each for each in offered.controls if each.id == chosen[0]), None)):
        # After a double press, this is all that says that the first one counted.
        last = news(here.viewer.events(here.saved.table))
        raise TooLate(" ".join([MOVED_ON, *(("Before it:", *last) if last else ())]))
    if control.for_gm:
        here.require_gm()
    assert not isinstance(control.does, str)
    return _done(here, id, control.does, private=True) if private else _in_the_channel(here, id, control.does)


def _in_the_channel(here: Visitor, id: str, action: Action) -> Message | None:
    table = here.saved.table
    if isinstance(action, moves.Next) and (up := GM.up(table)) and up.hidden:
        # This button cannot name a hidden turn, so a double press could end one that the GM never saw.
        return replace(panel(here), note=f"{up.label} is up, unseen. Next, below, ends that turn.")
    waits = isinstance(action, moves.Flip) and not here.viewer.plays(table.by_id[action.who])
    if waits and here.seat and calls.early(here, known(table, PLAYERS)):
        calls.finish_early(here, table.round)
        return None
    return _done(here, id, action, private=isinstance(action, moves.Draw) and not here.is_gm)


def _done(here: Visitor, id: str, action: Action, *, private: bool) -> Message | None:
    outcome = here.perform(action, id)
    if private or outcome.note or (here.is_gm and needs_the_gm(here.after(outcome))):
        return reply(here, outcome)
    return None


def _act(here: Visitor, id: str, round: int, up: str = "", who: str = "", *, private: bool) -> Message | None:
    if here.is_gm:
        return replace(panel(here), note="Choose who acts under “More”.")
    if not who and len(own := _waiting(here)) > 1:
        return replace(hand(here), note="Choose who acts.")
    return _done(here, id, moves.Act(who or own[0], round, up), private=private)


def _clash(here: Visitor, id: str, seen: list[str]) -> Message | None:
    """With whoever was seen to be acting or, if that is not plain, with those who are then chosen."""
    table, viewer = here.saved.table, here.viewer
    if not here.is_gm:
        own, up = _waiting(here), PLAYERS.up(table)
        if up and len(own) == 1 and not viewer.plays(up) and seen == [str(table.round), up.id]:
            return _done(here, id, moves.Clash((own[0], up.id)), private=False)
    able = [one for one in table.present if viewer.sees(table, one) and not (one.done or one.out)]
    # The GM chooses among cards, and a player among those who are not their own.
    leaders = {one.group: one for one in reversed(able) if here.is_gm or not viewer.plays(one)}
    choices = [
        Control(viewer.calls(one), f"with {table.round} {one.id}") for one in able if one in leaders.values()
    ]
    if not (choices and allowed_for(table, GM, able[0].id, ["clash"])):
        raise Illegal("There is nobody to clash with just now.")
    return Message(
        rows=rows_of(Menu("with", "Choose…", tuple(choices), several=True)), note="Who is in the clash?"
    )


def _clash_of(here: Visitor, who: list[str]) -> moves.Clash:
    return moves.Clash(tuple(who if here.is_gm else [_waiting(here)[0], *who]))


def _waiting(here: Visitor) -> list[str]:
    """Of each of the player's cards, the first who has a turn left."""
    here.require_seat()
    table = here.saved.table
    own = [one for one in table.present if here.viewer.plays(one) and not (one.done or one.out)]
    if not own:
        raise Illegal("You play nobody who has a turn left in this round.")
    return list({one.group: one.id for one in reversed(own)}.values())[::-1]
