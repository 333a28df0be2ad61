"""Exact odds of the turn order, and how they compare with d20s.

Questions, answers and refusals can all be pickled, so a server can work them out in another process.
`sentences` and `figures` put an answer into words for people, and `as_json` turns it into data for JSON.
"""

from upcard.odds import as_json, figures, sentences
from upcard.odds.boss import BossOdds, against_boss
from upcard.odds.contender import Contender, contenders
from upcard.odds.decks import Fit, which_deck
from upcard.odds.effort import Progress, TooMuchWork
from upcard.odds.order import Chances, Difference, Odds, places, work_out
from upcard.odds.ties import Ties

__all__ = [
    "BossOdds",
    "Chances",
    "Contender",
    "Difference",
    "Fit",
    "Odds",
    "Progress",
    "Ties",
    "TooMuchWork",
    "against_boss",
    "as_json",
    "contenders",
    "figures",
    "places",
    "sentences",
    "which_deck",
    "work_out",
]  # fmt: skip
