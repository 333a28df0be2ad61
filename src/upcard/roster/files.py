"""Telling a file's format from its content. A reader's libraries load only when its format turns up."""

import json
import re
from random import Random

from upcard.monsters.bestiary import Bestiary
from upcard.roster import lists
from upcard.roster.found import Found
from upcard.roster.loose import Loose
from upcard.roster.reading import Reading
from upcard.rules import limits
from upcard.rules.errors import Unreadable
from upcard.rules.words import one_line

_FOREIGN = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp": "a picture. Bring the file that it shows",
    rb"\xd0\xcf\x11\xe0": "an old or locked Office file. Save it as XLSX with no password, or as CSV UTF-8",
    rb"\{\\rtf": "rich text. Save it as plain text",
    rb"SQLite format 3": "a database. Export the combatants from the program that made it",
    rb"\x1f\x8b|Rar!|7z\xbc\xaf": "an archive. Unpack it first",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|\?xml)": "a web page. Save the data in it as CSV UTF-8 or JSON",
}
_JSON = re.compile(r'(\s*+(?://.*\s*+)*+)(?=\{(?!\{)|\[\s*+([{"\]]|\[\s*+[\[{"]))')
_MOST_VALUES = 2_000_000
_NOTE = re.compile(r"(?i)(```|~~~) *encounter(-table)?\b|`encounter: ")


def check_size(name: str, size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Unreadable(f"{name} is too big: a file can be at most {limits.FILE_BYTES // 1_000_000} MB.")


def read_file(data: bytes, name: str, bestiary: Bestiary, rng: Random, *, party: bool = False) -> list[Found]:
    """Everyone in a file. `rng` rolls the counts that are given as dice."""
    name = one_line(name)[-200:] or "The file"
    check_size(name, len(data))
    if not data.strip():
        raise Unreadable(f"{name} is empty. Save or export it again.")
    if found := _read(data, Reading(bestiary, party, name, rng)):
        return found
    raise Unreadable(f"{name} has no combatants in it.")


def _read(data: bytes, reading: Reading) -> list[Found]:
    if data.lstrip().startswith(b"%PDF-"):
        from upcard.roster.formats import pdf

        return pdf.read(data, reading)
    if data.startswith(b"PK\x03\x04"):
        from upcard.roster.formats import workbook

        return workbook.read(data, reading)
    for signature, what in _FOREIGN.items():
        if re.match(signature, data, re.DOTALL):
            raise Unreadable(f"{reading.file} seems to be {what}.")
    text = lists.unwrapped(_text(data, reading.file))
    if start := _JSON.match(text):
        return _read_json("\n" * start[1].count("\n") + text[start.end() :], reading)
    if _NOTE.search(text):
        from upcard.roster.formats import obsidian_note

        return obsidian_note.read(text, reading)
    return lists.read(text, reading)


def _text(data: bytes, name: str) -> str:
    try:
        if b"\0" not in data:
            return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        pass
    raise Unreadable(f"{name} is not UTF-8 text. Save it again as UTF-8: for a list, as CSV UTF-8 or XLSX.")


def _read_json(text: str, reading: Reading) -> list[Found]:
    from upcard.roster.formats import dndbeyond, foundry, improved_initiative, obsidian_data

    name = reading.file
    if sum(map(text.count, ",{[")) > _MOST_VALUES:
        raise Unreadable(f"{name} holds more than {_MOST_VALUES:,} values. Export a part of it.")
    try:
        data = Loose(json.loads(text, strict=False))
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Unreadable(f"{name} is JSON that is cut off or damaged at {where}. Export it again.") from None
    except (ValueError, RecursionError):
        raise Unreadable(f"{name} is JSON that is nested too deeply, or has an endless number.") from None
    for reader in (dndbeyond, foundry, improved_initiative, obsidian_data):
        if reader.recognises(data):
            found: list[Found] = reader.read(data, reading)
            return found
    if data["success"].raw is False:
        raise Unreadable(f"{name} is D&D Beyond's refusal. Make the character public, and save it again.")
    if "upcard" in data:
        raise Unreadable(f"{name} is a whole table, exported by Upcard. The GM can import it.")
    if "system" in data or "_stats" in data:
        raise Unreadable(f"{name} is from Foundry, but is not a dnd5e actor. Export from the Actors tab.")
    raise Unreadable(
        f"{name} is JSON, but not from D&D Beyond, Foundry, Improved Initiative or Obsidian. "
        "A CSV list of names and bonuses will do instead."
    )
