"""Each thing that a person does at a saved table, once, for every front end."""

from upcard.play.library import bestiary_of
from upcard.play.tables import peek

__all__ = ["bestiary_of", "peek"]
