"""The GM's one line for the keyboard: names, then what happens to them, as in "gobs 8d6 fire dex 15"."""

from dataclasses import dataclass
from typing import Any

from upcard.errors import Ambiguous, Unknown, Unreadable, UpcardError
from upcard.play.commands.hits import SendDamage
from upcard.play.decoding import encode
from upcard.play.line import players
from upcard.play.line.moves import read_move
from upcard.play.line.targets import splits
from upcard.play.line.words import WORD, is_known, names
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.moves import Move, check
from upcard.rules.table import Table
from upcard.rules.viewer import GM, Viewer
from upcard.text.cleaning import one_line, plain_signs

LONGEST = 200


@dataclass(frozen=True)
class TypedLine:
    """A move and what it would do, or else what is unclear. An empty line has neither."""

    move: Move | SendDamage | None = None
    meaning: str = ""
    problem: str | None = None

    @property
    def request(self) -> dict[str, Any] | None:
        """The move as JSON. It holds ids, so it reaches those whom the meaning named."""
        return encode(self.move) if self.move else None


def read_line(text: str, table: Table, who: str | None = None, asker: Viewer = GM) -> TypedLine:
    """A line that names nobody is for `who`. A player's is read from only what they can see."""
    if len(text) > LONGEST:
        return TypedLine(problem=f"A line can have at most {LONGEST} characters.")
    words = WORD.findall(plain_signs(one_line(text)))
    if not words:
        return TypedLine()
    known = table if asker.gm else players.as_seen(table, asker)
    try:
        targets, rest = _split(words, known, known.by_id.get(who or ""))
        if not rest:
            raise Unreadable(f"{names(targets)}: add damage (12), healing (+7) or an effect (prone).")
        move, meaning = read_move(rest, known, targets)
        if not asker.gm and (sent := players.sent_damage(move, targets, asker)):
            return TypedLine(sent, f"For the GM to deal: {meaning}")
        check(table, move, asker)
    except UpcardError as refusal:
        return TypedLine(problem=str(refusal))
    return TypedLine(move, meaning)


def _split(words: list[str], table: Table, usual: Combatant | None) -> tuple[list[Combatant], list[str]]:
    """The targets, and the words that follow their names."""
    try:
        found = list(splits(words, table))
    except (Unknown, Ambiguous):
        if not is_known(words):
            raise
        if not usual:
            raise Unreadable(f"Begin with a name, as in “ogre {' '.join(words)}”.") from None
        return [usual], words
    if usual and not found[-1][1] and is_known(words) and len(words[0]) > 3:
        return [usual], words  # "invisible" is the condition, even beside an Invisible Stalker
    # Only spaces part names from a spell, and "aria mage armor" is not for the Mage.
    last_sure = max(place for place, (_, _, sure) in enumerate(found) if sure)
    targets, rest, _ = next((each for each in reversed(found) if is_known(each[1])), found[last_sure])
    return list({one.id: one for one in targets}.values()), rest
