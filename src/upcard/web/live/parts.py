"""The parts that each kind of screen is made of."""

from upcard.play import Key
from upcard.web.live.board import public_frame
from upcard.web.live.frames import Frame
from upcard.web.live.gm import gm_frame
from upcard.web.live.phone import seat_frame
from upcard.web.live.tv import tv_frame
from upcard.web.live.views import TableViews


def frame_of(views: TableViews, part: str | Key) -> Frame:
    """One part of a screen: see `parts`."""
    if isinstance(part, Key) and part.role == "seat":
        return seat_frame(views, part)
    if part == "gm":
        return gm_frame(views)
    if part == "public":
        return public_frame(views.players_view, views.saved.name)
    code = ""
    if isinstance(part, Key) and views.seating.joining and not views.players_view.round:
        code = next(each for each in views.seating.keys if each.role == "join").shown_to(part)
    return tv_frame(views, code)


def whole_frame(views: TableViews, key: Key) -> Frame:
    whole = Frame()
    for part in parts(key):
        whole |= frame_of(views, part)
    return whole


def parts(key: Key) -> tuple[str | Key, ...]:
    """The parts of this key's screen. All but the GM's share the public part."""
    return ("gm",) if key.role == "gm" else ("public", key.role if key.role == "watch" else key)
