"""The parts that each kind of screen is made of."""

from typing import Literal

from upcard.play import Key
from upcard.screens.frames.board import add_public
from upcard.screens.frames.frame import Frame
from upcard.screens.frames.gm import add_gm
from upcard.screens.frames.phone import add_seat
from upcard.screens.frames.tv import add_tv
from upcard.screens.table_views import TableViews

Part = int | Literal["public"]
"""What all players' screens share, or the id of a key for what only its screens have."""


def frame_of(views: TableViews, part: Part, key: Key, earlier: Frame | None = None) -> Frame:
    """One part of this key's screen. It takes over what has not changed since its `earlier` frame."""
    frame = Frame(earlier=earlier)
    if part == "public":
        add_public(frame, views.players_view, views.saved.name)
    elif key.role == "seat":
        add_seat(frame, views, key)
    elif key.role == "gm":
        add_gm(frame, views)
    else:
        add_tv(frame, views, _join_code(views, key))
    frame.earlier = None
    return frame


def _join_code(views: TableViews, key: Key) -> str:
    if key.role != "tv" or views.site.serverless or views.players_view.round or not views.seating.joining:
        return ""
    return next(each for each in views.seating.keys if each.role == "join").shown_to(key)


def whole_frame(views: TableViews, key: Key) -> Frame:
    whole = Frame()
    for part in parts(key):
        whole.include(frame_of(views, part, key))
    return whole


def parts(key: Key) -> tuple[Part, ...]:
    return (key.id,) if key.role == "gm" else ("public", key.id)
