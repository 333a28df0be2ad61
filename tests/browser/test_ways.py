"""A GM, two phones and a TV play a fight in each way, and every byte sent to players is searched."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import PARTY, choose, dialog, expect_state, expect_up, line, place, press

FOES = (
    {"name": "Vampire", "alias": "Sailor", "bonus": "+0", "hp": 73519, "ac": 8641, "notes": "Fears garlic"},
    {"name": "Assassin", "bonus": "+0", "hp": 64283, "hidden": True},
)
CARDS = {"Aria": 18, "Assassin": 15, "Vampire": 11, "Bram": 7}
FACE_UP = "none"
SECRETS = r"Vampire|garlic|\b(73519|73512|8641|64283)\b"


class Wiretap:
    """Everything that a page is sent, but for the static files, which are the same for all."""

    def __init__(self, page):
        self.responses, self.frames = [], []
        page.on("response", lambda response: self.responses.append(response))
        page.on("websocket", lambda socket: socket.on("framereceived", lambda f: self.frames.append(f)))

    def text(self):
        own = [each for each in self.responses if "/static/" not in each.url]
        bodies = [each.text() for each in own if each.status != 303]
        return "\n".join([*(str(each.all_headers()) for each in own), *bodies, *self.frames])


class Evening:
    def __init__(self, table, way):
        self.table = table
        table.move("choose", way=way)
        table.move("add", entries=[*PARTY, *FOES])
        pages = [table.page(role) for role in ("join", "join", "tv")]
        self.taps = [Wiretap(page) for page in pages]
        self.aria, self.bram = table.phone("Aria", pages[0]), table.phone("Bram", pages[1])
        self.tv, self.gm = table.open("tv", pages[2]), table.open("gm")
        self.players, self.everyone = pages, [*pages, self.gm]
        self.assassin = table.row("Assassin")["id"]
        for who, card in CARDS.items():
            table.move("enter-card", who=who, cards=[card])
        expect(self.tv.locator(".who")).to_have_text(["Aria", "Bram"])
        assert all("Sailor" not in tap.text() for tap in self.taps)
        expect(self.gm.locator(".place")).to_have_count(4)
        press(self.gm, "Deal")
        expect(self.tv.locator(".place")).to_have_count(3)
        table.move("damage", who=["Vampire"], amount=7)
        table.move("add-effect", who=["Bram"], text="Marked", until="end", whose="Assassin")
        for page in self.everyone:
            expect(place(page, "Bram").get_by_role("img", name="Marked")).to_be_attached()

    def end(self):
        press(self.gm, "More")
        choose(self.gm, "End the fight")
        for page in self.players:
            expect(page.locator("#turn .up")).to_have_text("Between fights")
        for tap in self.taps:
            sent = tap.text()
            assert "Sailor" in sent
            assert not re.findall(f"{SECRETS}|Assassin|{self.assassin}|{self.table.server.gm_key}", sent)


def test_a_fight_in_order(table):
    evening = Evening(table, "order")
    gm, aria, bram = evening.gm, evening.aria, evening.bram
    expect_up("Aria", *evening.everyone)
    expect(aria.locator("#call")).to_have_text("You’re up!")
    expect(aria.locator(".hand .face b")).to_have_text("18")
    press(aria, "Done: flip my card")

    expect_up("Assassin", gm)
    expect_up("Sailor", *evening.players)
    expect(bram.locator("#call")).to_have_text("You’re next")
    press(gm, "Next")
    expect_up("Vampire", gm)
    press(gm, "Next")
    expect(bram.locator("#call")).to_have_text("You’re up!")
    bram.locator(".hand .slot").click()

    press(gm, "Start round 2")
    for page in evening.everyone:
        expect(page.locator("#turn .round")).to_have_text("Round 2")
    expect_up("Aria", *evening.everyone)
    evening.end()


def test_a_fight_in_chaos(table):
    evening = Evening(table, "chaos")
    gm, aria, bram, tv = evening.gm, evening.aria, evening.bram, evening.tv
    expect(place(gm, "Aria").locator(".value")).to_be_hidden()
    press(gm, "Peek")
    expect(place(gm, "Aria").locator(".card")).to_have_css("transform", FACE_UP)
    expect(aria.locator(".hand .card")).not_to_have_css("transform", FACE_UP)
    press(aria, "Peek at the card of Aria")
    expect(aria.locator(".hand .card")).to_have_css("transform", FACE_UP)
    expect(tv.locator(".who")).to_have_text(["Aria", "Bram", "Sailor"])
    faces = [set(re.findall(r">(18|15|11|7)<", tap.text())) for tap in evening.taps]
    assert faces == [{"18"}, {"7"}, set()]

    press(bram, "Act now")
    expect_up("Bram", *evening.everyone)
    press(aria, "Clash")
    choose(aria, "Call the clash")
    expect(tv.locator("#showdown")).to_contain_text(re.compile(r"Clash!.*18.*Aria.*beats.*7.*Bram", re.S))
    expect_up("Aria", *evening.everyone)
    press(aria, "Done: flip my card")
    expect_up("Bram", *evening.everyone)
    press(bram, "Done: flip my card")
    expect(tv.locator("#showdown")).to_be_hidden()

    expect(gm.locator("#turn .up")).to_have_text("Who acts?")
    press(gm, "The card of Assassin")
    expect_up("Assassin", gm)
    expect(tv.locator("#turn .up")).to_have_text("Who acts?")
    press(gm, "The card of Vampire")
    expect_up("Sailor", *evening.players)
    expect(place(tv, "Sailor").locator(".face b")).to_have_text("11")
    evening.end()


def test_a_fight_with_interrupts(table):
    evening = Evening(table, "interrupt")
    gm, aria, bram = evening.gm, evening.aria, evening.bram
    press(gm, "The card of Vampire")
    expect_up("Sailor", *evening.players)
    expect(bram.locator(".if-act")).to_be_hidden()
    press(aria, "Interrupt")
    expect_up("Aria", *evening.everyone)
    expect_state(place(evening.tv, "Sailor"), "paused")
    press(aria, "Done: flip my card")
    expect_up("Sailor", *evening.players)
    expect_up("Vampire", gm)

    press(gm, "The card of Bram")
    expect(gm.locator("#toast")).to_contain_text("Bram (7) cannot interrupt Vampire (11)")
    press(gm, "The card of Assassin")
    expect_up("Assassin", gm)
    press(gm, "Next")
    expect_up("Vampire", gm)
    press(gm, "Next")
    press(bram, "Act now")
    expect_up("Bram", *evening.everyone)
    evening.end()


def test_the_tv_in_the_gms_own_browser_knows_no_secrets(table):
    table.fight(*FOES, cards=CARDS)
    gm = table.open("gm")
    press(gm, "Players")
    with gm.expect_popup() as opened:
        dialog(gm).get_by_role("link", name="Open the TV").click()
    expect(opened.value.locator(".who")).to_have_text(["Aria", "Sailor", "Bram"])
    assert not re.findall(f"{SECRETS}|Assassin", opened.value.content())
    assert table.server.gm_key not in gm.url + opened.value.url

    gm.keyboard.press("Escape")
    press(line(gm, "Assassin"), "Reveal Assassin")
    expect(opened.value.locator(".who")).to_have_text(["Aria", "Assassin", "Sailor", "Bram"])


def test_through_ten_new_deals_every_screen_agrees(table):
    table.fight("3 goblins separate", "Ogre", redeal="round")
    screens = [table.open("gm"), table.phone("Aria"), table.open("tv")]
    for round in range(2, 12):
        table.move("end-round")
        view = table.move("draw")
        for page in screens:
            expect(page.locator("#turn")).to_have_attribute("data-round", str(round))
            expect(page.locator(".who")).to_have_text([row["name"] for row in view["combatants"]])
        expect_up(view["up"], *screens)


@pytest.mark.parametrize(
    ("deck", "bonus", "card", "face", "working"),
    [
        ("1-20", "+3", 2, "22", "drew 2, counts as 22"),
        ("tarot", "-2", 19, "−1", "drew XIX, counts as −1"),
        ("1-100", "+4", 20, "120", "drew 20, counts as 120"),
        ("two-ended", "+30", 5, "25 5 +20", "drew 5/25, counts as 45"),
        ("two-ended", "-10", 20, "0 20", None),
        ("two-ended", "-10", 12, "12 32 −20", "drew 12/32, counts as −8"),
    ],
)
def test_a_card_shows_its_working(table, deck, bonus, card, face, working):
    table.fight(party=[{"name": "Aria", "bonus": bonus, "side": "party"}], deck=deck, cards={"Aria": card})
    tv = table.open("tv")
    expect(tv.locator(".face :is(i, b, u)")).to_have_text(face.split())
    expect(tv.locator(".working")).to_have_text([working] if working else [])


def test_the_gms_peek_ends_with_the_way_of_chaos(table):
    table.fight("Ogre", cards={"Aria": 18, "Ogre": 12, "Bram": 3}, way="chaos")
    gm = table.open("gm")
    press(gm, "Peek")
    table.move("choose", way="order")
    table.move("flip", who="Aria")
    expect(place(gm, "Aria")).to_have_attribute("data-is", "done")
    expect(place(gm, "Aria").locator(".card")).not_to_have_css("transform", FACE_UP)
