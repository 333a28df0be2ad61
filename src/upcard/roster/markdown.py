"""Taking Markdown's marks off names and text."""

import re

_WIKI_LINK = re.compile(r"!?\[\[([^\[\]|]{1,300}?)(?:\\?\|([^\[\]]{1,300}))?\]\]")
_LINK = re.compile(r"\[([^\[\]]{1,300})\]\((?:[^()]|\([^()]{0,100}\)){0,500}\)")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3}|`|==|~~)(?=[^\s*_])([^\n]{1,300}?)(?<=\S)\1(?![\w*])")


def unmarked(text: str) -> str:
    """The text as a reader of the note sees it."""
    if "[" in text:
        text = _LINK.sub(r"\1", _WIKI_LINK.sub(lambda link: link[2] or _page(link[1]), text))
    if re.search("[*_`=~]", text):
        text = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text))
    return text


def linked(text: str) -> tuple[str, ...]:
    """The page that a name links to under another name: the Skeleton of [[Skeleton|Bone Archer]]."""
    link = _WIKI_LINK.search(text)
    return (page,) if link and link[2] and (page := _page(link[1])) else ()


def _page(target: str) -> str:
    """The Ogre of "Bestiary/Ogre.md", "Ogre#Actions" or "#Ogre"."""
    page, _, heading = target.rpartition("/")[2].partition("#")
    return (heading if heading and not page else page.removesuffix(".md")).strip()
