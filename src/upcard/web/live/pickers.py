"""The lists of combatants in the dialogs that are always on the page."""

from collections.abc import Sequence

from upcard.rules.views import Row
from upcard.web.live.frames import Frame


def add_pickers(frame: Frame, own: Sequence[Row], everyone: Sequence[Row]) -> None:
    """The lists in the hit point and effect dialogs, which stay on the page so as to open at once."""
    foes_first = sorted(own, key=lambda row: (row.side != "foe", _natural(row), row.id))
    targets = [(row.id, row.name, row.side == "foe") for row in foes_first]
    frame.put("hp-targets", "pieces/dialogs.targets", targets, True)
    frame.put("effect-targets", "pieces/dialogs.targets", targets, False)
    frame.put("whose", "pieces/dialogs.whose", [(row.id, row.name) for row in sorted(everyone, key=_natural)])


def _natural(row: Row) -> tuple[str, int]:
    kind, _, number = row.name.rpartition(" ")
    return (kind.casefold(), int(number)) if kind and number.isdecimal() else (row.name.casefold(), 0)
