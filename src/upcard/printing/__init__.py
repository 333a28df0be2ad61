"""Decks, range cards, markers and rules on paper. Describe a `Job`, then `render` or `preview` it."""

from upcard.printing.job import FONT_BYTES, WHOLE_PAGES, Backs, Format, Job, Paper, Size, Style, What
from upcard.printing.rendering import (
    Progress,
    contents,
    ending,
    file_names,
    preview,
    render,
    require_typst,
    zipped,
)

__all__ = [
    "FONT_BYTES",
    "WHOLE_PAGES",
    "Backs",
    "Format",
    "Job",
    "Paper",
    "Progress",
    "Size",
    "Style",
    "What",
    "contents",
    "ending",
    "file_names",
    "preview",
    "render",
    "require_typst",
    "zipped",
]
