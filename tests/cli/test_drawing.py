import os
import re
import subprocess
import sys

import pytest


def test_cards_are_drawn_with_their_values_whose_turn_it_is_and_who_has_flipped(upcard):
    upcard("settings", "--real-cards")
    upcard("deal", "Aria +3", "Mira +5", "2 goblins")
    for name, card in (("Mira", 4), ("Aria", 2), ("goblins", 11)):
        upcard("card", name, card)
    drawn = upcard("next").out
    assert drawn.startswith("""Round 1 · Way of Order · 1–20 deck · Main

╭─────────╮ ╔═════════╗ ╭─────────╮
│░░░░░░░░░│ ║2        ║ │11       │
│░░░░◆░░░░│ ║    22   ║ │    11   │
│░░░░░░░░░│ ║        2║ │       11│
╰─────────╯ ╚═════════╝ ╰─────────╯
   Mira        Aria      Goblin ×2
""")
    assert re.search(r"✓ +24 +Mira.*\n▶ +22 +Aria .*drew 2, counts as 22", drawn)
    assert drawn.endswith("Aria is up. Next: Goblin 1.\n")


def test_in_chaos_it_shows_backs_until_asked(upcard):
    upcard("settings", "--real-cards", "--way", "chaos", "--deck", "1-1000")
    upcard("deal", "Aria +0 adv")
    shown = upcard("card", "Aria", 777, 555).out + upcard("log").out
    assert "◆" in shown
    assert not re.search("777|555", shown)
    assert "drew 777, let 555 go" in upcard("show", "--peek").out
    assert "777" not in upcard("show", "--as", "players", "--peek").out
    assert "777" in upcard("act", "Aria").out


def test_names_do_nothing_to_the_terminal(upcard):
    name = "[red]:skull:[/b] \x1b[31m\x9b2J\x07\u202eOrc"
    shown = upcard("deal", f'"{name}" +1', "--table", name).out + upcard("tables").out
    shown += upcard("effect", "[red]", name, "--table", name).out + upcard("log", "--table", name).out
    shown += upcard("act", f"x{name}", "--table", name).refusal
    assert shown.count("[red]:skull:[/b] [31m2JOrc") >= 6
    assert not re.search("[\x1b\x9b\x07\u202e]", shown)


@pytest.mark.parametrize(
    ("environment", "coloured"),
    [({}, False), ({"FORCE_COLOR": "1"}, True), ({"FORCE_COLOR": "1", "NO_COLOR": "1"}, False)],
)
def test_colour_is_only_for_a_terminal_that_wants_it(upcard, environment, coloured):
    upcard("deal", "Ogre")
    plain = {key: value for key, value in os.environ.items() if "COLOR" not in key}
    # An ASCII pipe is the worst that Windows offers.
    plain |= {"TERM": "xterm", "PYTHONIOENCODING": "ascii"}
    shown = subprocess.check_output(
        [sys.executable, "-m", "upcard", "show"], env=plain | environment
    ).decode()
    assert "╔" in shown
    assert bool(re.search(r"\x1b\[(\d;)?3\dm", shown)) == coloured


def test_range_says_what_to_write_on_the_sheet(upcard):
    assert upcard("range", "+3", "--deck", "1-100").out.splitlines() == [
        "With +3 on the 1–100 deck, write “16–115” on your sheet.",
        "If you draw 1 to 15, add 100.",
        "",
        "  Card        Counts as",
        "  16 to 100   16–100",
        "  1 to 15     101–115",
    ]


@pytest.mark.parametrize("bonus", ["-2", "−2"])
def test_range_takes_a_penalty_as_typed(upcard, home, bonus):
    values = upcard("range", bonus, "--json").json["values"]
    assert values == {str(card): card - 20 if card > 18 else card for card in range(1, 21)}
    assert not home.exists()


def test_it_gives_its_version_and_completion(upcard):
    assert re.fullmatch(r"upcard \d+\.\d+\.\d+\n", upcard("--version").out)
    assert all("death-save" in upcard("completion", shell).out for shell in ("bash", "zsh", "fish"))


@pytest.mark.parametrize(("bonus", "how"), [("+14", "add"), ("-10", "take off")])
def test_beyond_a_two_ended_cards_numbers_range_still_says_to_turn_it_first(upcard, bonus, how):
    said = upcard("range", bonus, "--deck", "two-ended").out
    assert f"is upright. If neither is in it, {how} 20 until one is." in said
