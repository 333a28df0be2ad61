"""A monster from another program's file, gathered as text for the reader of stat-block prose."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from typing import Any

from upcard import limits
from upcard.errors import Unreadable
from upcard.monsters.building import build_entry, printed_saves, read_legendary
from upcard.monsters.header import read_experience
from upcard.monsters.prose import read_feature
from upcard.roster.context import Context
from upcard.roster.formats.working import Working
from upcard.roster.found import Found
from upcard.rules.creatures.entry import Entry
from upcard.rules.creatures.stat_block import Feature, Section, StatBlock
from upcard.rules.terms import SIZES, modifier
from upcard.text.cleaning import fold, one_line
from upcard.wording.unread import ONLY_ENGLISH, is_foreign

SIZE_BY_LETTER = {size[0]: size for size in SIZES}


@dataclass(frozen=True)
class Paragraph:
    """A trait or an action as it is written, with any figures that the file keeps beside it."""

    name: str
    text: str
    section: Section
    figures: dict[str, Any] = field(default_factory=dict)
    """Fields of a `Feature`. They count only where the text gives none."""
    computed: dict[str, Any] = field(default_factory=dict)
    """Likewise, but they overrule the text."""

    def read(self) -> Feature:
        feature = read_feature(self.name, self.text, self.section)
        blanks = {key: it for key, it in self.figures.items() if getattr(feature, key) in (None, "", ())}
        figures = blanks | self.computed
        if damage := self.computed.get("damage"):
            # Damage that counts only sometimes is often in the text alone.
            known = {each.dice for each in damage}
            figures["damage"] = (*damage, *(e for e in feature.damage if e.when and e.dice not in known))
        return replace(feature, **figures) if figures else feature


@dataclass
class Draft:
    """Drafts are quick to make, so a file past a limit is refused before any prose is read."""

    name: str
    working: Working = field(default_factory=lambda: Working(states_draw=False))
    bonus: int | None = None
    """As stated. With none here or in the working, it is the Dexterity modifier."""
    hp: int | None = None
    ac: int | None = None
    legendary: int | None = None
    scores: tuple[int | None, ...] = (None,) * 6
    saves: dict[str, int] = field(default_factory=dict)
    lines: dict[str, Any] = field(default_factory=dict)
    """The other fields of a `StatBlock`, as text. Defenses that come from the bestiary are already read."""
    features: list[Paragraph | Feature] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """Whatever else the file says of it."""

    @classmethod
    def of(cls, entry: Entry) -> "Draft":
        """A monster of the bestiary, to be changed."""
        block = entry.stat_block or StatBlock(entry.name)
        dex = None if block.scores[1] is None else modifier(block.scores[1])
        own = ("name", "scores", "saves", "features", "text")
        return cls(
            entry.name,
            Working(
                states_draw=False,
                advantage=[""] * (entry.draw == "advantage"),
                disadvantage=[""] * (entry.draw == "disadvantage"),
            ),
            bonus=entry.bonus.flat if entry.bonus and entry.bonus.flat != dex else None,
            hp=entry.hp,
            ac=entry.ac,
            legendary=entry.legendary or None,
            scores=block.scores,
            saves=printed_saves(block),
            lines={each.name: getattr(block, each.name) for each in fields(block) if each.name not in own},
            features=list(block.features),
            remarks=[block.text],
        )

    def copy(self, name: str) -> "Draft":
        """Of its working, only how it draws is kept."""
        old = self.working
        working = Working(old.states_draw, advantage=[*old.advantage], disadvantage=[*old.disadvantage])
        lines, features, remarks = {**self.lines}, [*self.features], [*self.remarks]
        return replace(self, name=name, working=working, lines=lines, features=features, remarks=remarks)

    def add(self, paragraph: Paragraph) -> None:
        """The introduction to legendary actions is often kept as one of them. It says how many there are."""
        if paragraph.section == "legendary" and re.match(r"(?i)$|legendary action", paragraph.name):
            self.introduce_legendary(" ".join(filter(None, [paragraph.name, paragraph.text])))
            if count := re.search(r"\((\d)/", paragraph.name):  # "Legendary Actions (3/Turn)"
                self.legendary = int(count[1])
        elif paragraph.name or paragraph.text:
            self.features.append(paragraph)

    def remark_on(self, ac: str = "", hit_dice: str = "", alignment: str = "") -> None:
        """What a stat block prints beside its figures, such as "15 with mage armor"."""
        parts = {"AC": ac, "Hit dice": hit_dice, "Alignment": alignment}
        self.remarks.append("\n".join(f"{what}: {it.strip('() ')}" for what, it in parts.items() if it))

    def introduce_legendary(self, text: str) -> None:
        self.legendary = read_legendary(text[:1000]) or self.legendary
        self.remarks.append(text)

    def counted(self, context: Context) -> "Draft":
        context.count()
        context.count(len(self.features), "traits and actions")
        texts = (*self.remarks, *(each.text for each in self.features))
        context.count(sum(map(len, texts)), "characters of text")
        return self

    def found(self, context: Context) -> Found:
        """If it is damaged that is its own problem, and the rest of the file still comes."""
        try:
            stated = self.bonus is not None and not self.working.terms
            self._settle_bonus()
            found = self.working.found(self._entry(), context)
            return replace(found, working="" if stated else found.working, is_monster=True)
        except Unreadable as refusal:
            return unreadable(self.name, str(refusal), context)

    def _settle_bonus(self) -> None:
        working, dex = self.working, self.scores[1]
        if working.terms or working.missing:
            return
        if self.bonus is not None:
            working.add("initiative", self.bonus)
        elif dex is not None:
            working.add("Dex", modifier(dex))
        else:
            working.missing = "its stat block has no Dexterity score"

    def _entry(self) -> Entry:
        hp, ac = self.working.hp(self.hp), self.working.ac(self.ac)
        legendary = self.legendary and min(max(self.legendary, 0), limits.LEGENDARY)
        read: dict[str, Any] = {key: it for key, it in self.lines.items() if it and isinstance(it, tuple)}
        written = {key: it for key, it in self.lines.items() if not isinstance(it, tuple)}
        challenge = written.get("cr", "")
        written |= {"cr": challenge.partition(" (")[0], **read_experience(challenge)}
        text = "\n\n".join(filter(None, self.remarks))
        try:
            limits.within("The number of traits and actions", len(self.features), 0, limits.FEATURES)
            size = len(text) + sum(len(each.text) for each in self.features)
            limits.within("The characters on a monster card", size, 0, limits.STAT_BLOCK)
            entry = build_entry(
                self.name,
                hp=hp,
                ac=ac,
                legendary=legendary,
                scores=self.scores,
                saves=self.saves,
                features=[each.read() if isinstance(each, Paragraph) else each for each in self.features],
                stated={at for at, each in enumerate(self.features) if isinstance(each, Feature)},
                text=text,
                **written,
            )
        except Unreadable as refusal:
            self.working.notes.append(f"It comes without its monster card. {refusal}")
            return Entry(self.name, hp=hp, ac=ac, legendary=legendary or 0)
        if entry.stat_block and any(map(is_foreign, entry.stat_block.features)):
            self.working.notes.append(ONLY_ENGLISH)
        block = replace(entry.stat_block, **read) if read and entry.stat_block else entry.stat_block
        return replace(entry, side=None, stat_block=block)


def unreadable(name: str, why: str, context: Context) -> Found:
    name = one_line(name[: limits.NAME]) or "Unnamed"
    found = Found(Entry(name), where=context.where(), is_monster=True)
    return found.lacking(f"{name[:40]} cannot be read. {why}")


def as_library(drafts: Iterable[Draft], context: Context) -> list[Found]:
    counted = [draft.counted(context) for draft in drafts]
    return [replace(draft.found(context), library=len(counted) > 1) for draft in counted]


def bare_name(name: str) -> str:
    """A feature's name without its case and limits, to tell which one an edit means."""
    return fold(name.partition("(")[0]).rstrip(".")
