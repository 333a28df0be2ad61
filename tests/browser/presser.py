"""Someone who presses at random on a bad link, while another screen changes the table."""

import json
from contextlib import suppress

from playwright.sync_api import Error, expect

from tests.browser.sources import PASTE
from tests.browser.table import dialog, press
from tests.browser.watching import Watch

STURDY = [{"name": name, "bonus": "+0", "hp": 5000, "side": "party"} for name in ("Aria", "Bram")]
FOES = ("Ogre", "Troll", "Wolf", "Bandit", "Imp")
HARMLESS = {
    "act",
    "act-later",
    "step-in",
    "flip",
    "flip-back",
    "redraw",
    "surprise",
    "hide",
    "swap",
    "keep-in",
    "new-deal",
    "end-round",
    "joining",
    *("roll-attack", "cast", "overrule", "land", "answer-reminder", "reverse", "level-up", "short-rest"),
}
"""Moves after which the same fight can go on."""
NOTE_PRESS = """addEventListener("pointerdown", ({ target }) => {
  const { do: move, roll } = target.closest("[data-do], [data-roll]")?.dataset ?? {};
  const who = target.closest("[data-who]")?.dataset.who;
  window.shown = roll ? { ...JSON.parse(roll), who } : JSON.parse(move ?? "{}");
}, true)"""
TAP_A_CARD = """(pad, place) => {
  const free = [...pad.querySelectorAll(".pad button:enabled:not([data-who])")];
  const card = free[place % free.length];
  card.click();
  return card.value;
}"""

OPEN_ONE = """(buttons, place) => {
  const button = buttons[place % buttons.length];
  button.click();
  return button.value.split(" ");
}"""
TAP_IN_THE_TRAY = """(place) => {
  const buttons = document.querySelectorAll("#roll [data-do]:enabled:not([aria-busy])");
  const button = buttons[place % buttons.length];
  button?.click();
  return button && JSON.parse(button.dataset.do);
}"""
PRESS_WITH_TICKS = """(form) => {
  const listed = [...form.querySelectorAll("input")].map((it) => it.value);
  form.querySelector(".primary").click();
  return listed;
}"""


def is_harmless(move):
    return move["move"] in HARMLESS or bool(move.keys() & {"back", "theme", "edition"})


class Presser:
    """Each of its presses gives the moves that its control showed."""

    def __init__(self, table, wifi, rng, role):
        self.table, self.wifi, self.rng = table, wifi, rng
        self.page = table.page(role)
        self.watch = Watch(self.page)
        self.page.add_init_script(NOTE_PRESS)
        self.page.on("dialog", lambda question: question.accept())
        table.open(role, self.page) if role == "gm" else table.phone("Aria", self.page)
        self.watch.sent.clear()
        self.ids = {row["name"]: row["id"] for row in table.ask()["combatants"]}

    def play(self, firsts, thens):
        """Each first press needs the link. Those after it are made while it may have stalled.

        It gives the moves that landed.
        """
        landed = []
        for first in self.rng.sample(firsts, len(firsts)):
            self.wifi.delay = self.rng.choice([0, 0, 0.02])
            presses = [first()]
            for then in self.rng.choices(thens, k=self.rng.randrange(3)):
                self.close()
                presses.append(then())
            if self.rng.random() < 0.5:
                self.meddle()
            if self.rng.random() < 0.2:
                self.page.evaluate("dispatchEvent(new Event('offline'))")
            self.wifi.resume()
            landed += self.watch.landed(presses)
            self.close()
        return landed

    def expect_each_hit_once(self, landed):
        for name in ("Aria", "Bram"):
            hits = [it for it in landed if it["move"] == "damage" and it["who"] == [self.ids[name]]]
            assert 5000 - self.table.row(name)["hp"] == sum(int(it["amount"]) for it in hits)

    def close(self):
        if dialog(self.page).count():
            self.page.keyboard.press("Escape")

    def meddle(self):
        """The other screen makes some moves, which may be refused."""
        rng, rows = self.rng, self.table.ask()["combatants"]
        for _ in range(2):
            one = rng.choice(rows)
            move = rng.choice(
                [
                    {"move": "next"},
                    {"move": rng.choice(["act", "flip", "flip-back"]), "who": one["id"]},
                    {"move": "hide", "who": [one["id"]], "hidden": not one["hidden"]},
                    {"move": "enter-card", "who": one["id"], "cards": [rng.randint(1, 20)]},
                    {"move": "edit", "who": one["id"], "ac": rng.randint(5, 25)},
                    {"move": "add", "entries": [rng.choice(FOES)], "make_room": "deck"},
                ]
            )
            self.try_move(move)

    def try_move(self, move):
        self.table.server.gm.post(f"/api/tables/{self.table.id}/moves", json=move)

    def hesitate(self):
        """Between looking and pressing, the page hears of other moves. Then the link may stall."""
        self.meddle()
        self.page.wait_for_timeout(self.rng.choice([0, 300, 300]))  # part of the play: any pause must do
        if self.rng.random() < 0.6:
            self.wifi.go_silent(moves_get_through=self.rng.random() < 0.5)

    def open(self, name):
        self.page.evaluate(
            """(dialog) => {
              const button = document.body.appendChild(document.createElement("button"));
              button.dataset.dialog = dialog;
              button.click();
              button.remove();
            }""",
            name,
        )
        expect(dialog(self.page)).to_be_visible()
        dialog(self.page).locator("details").evaluate_all("all => all.forEach(it => it.open = true)")

    def send_damage(self):
        self.open(f"send?who={self.ids['Aria']}")
        box = self.rng.choice(dialog(self.page).get_by_role("checkbox").element_handles())
        who = box.evaluate("box => (box.checked || box.click(), box.value)")
        dialog(self.page).get_by_label("Damage", exact=True).fill("3")
        self.wifi.go_silent(moves_get_through=self.rng.random() < 0.5)
        self.page.keyboard.press("Enter")
        return [{"move": "send-damage", "who": [who], "amount": 3}]

    def anyone(self):
        return self.rng.choice([id for name, id in self.ids.items() if name in FOES])

    def button(self, within="dialog[open]", kind="[data-do]"):
        """The finger goes down on a move's button, and comes up once the table has changed."""
        mouse, found = self.page.mouse, self.page.locator(f"{within} {kind}:enabled:visible")
        buttons = found.evaluate_all("all => all.map(it => it.dataset.do ?? it.dataset.roll)")
        buttons = [found.nth(place) for place, move in enumerate(buttons) if is_harmless(json.loads(move))]
        with suppress(IndexError, Error):  # there is none, or it has just gone
            self.rng.choice(buttons).hover(timeout=1000)
            mouse.down()
            shown = self.page.evaluate("shown")
            if shown and is_harmless(shown):
                self.hesitate()
                mouse.up()
                return [shown]
            mouse.move(1, 1)
            mouse.up()
        return []

    def button_in(self, name):
        return lambda: self.open(name) or self.button()

    def edit_then_button(self):
        who, bonus = self.anyone(), f"{self.rng.choice([-1, 1]) * self.rng.randint(11, 40):+}"
        self.open(f"combatant?who={who}")
        dialog(self.page).get_by_label("Bonus").fill(bonus)
        shown = self.button()
        return shown and [{"move": "edit", "who": who, "bonus": bonus, "ac": None}, *shown]

    def figures(self):
        ac = self.rng.randint(30, 99)
        self.open(f"character?who={self.ids['Aria']}")
        dialog(self.page).get_by_label("AC", exact=True).fill(str(ac))
        self.hesitate()
        self.page.keyboard.press("Enter")
        return [{"move": "edit", "who": self.ids["Aria"], "ac": ac, "hp": None}]

    def ticks(self, name, move):
        def tick():
            self.open(name)
            boxes = dialog(self.page).get_by_role("checkbox").element_handles()
            for box in self.rng.sample(boxes, min(2, len(boxes))):
                box.evaluate("box => box.checked || box.click()")
            form, values = dialog(self.page).locator("form"), "all => all.map(it => it.value)"
            ticked = form.locator(":checked, [type=hidden]").evaluate_all(values)
            self.hesitate()
            who = form.evaluate(PRESS_WITH_TICKS)
            return [{"move": move, "who": [id for id in who if id in ticked]}]

        return tick

    def name_in(self, name, label, move, field="name"):
        def type_a_name():
            typed = f"{self.table.name} {self.rng.randrange(10**6)}"
            self.open(name)
            dialog(self.page).get_by_label(label).fill(typed)
            self.hesitate()
            self.page.keyboard.press("Enter")
            return [{"move": move, field: typed}]

        return type_a_name

    def card(self):
        self.open("pad")
        radios = dialog(self.page).get_by_role("radio").element_handles()
        who = self.rng.choice(radios).evaluate("radio => (radio.click(), radio.value)")
        for row in [row for row in self.table.ask()["combatants"] if row["needs_card"]][:1]:
            self.try_move({"move": "enter-card", "who": row["id"], "cards": [self.rng.randint(1, 20)]})
        self.hesitate()
        card = self.page.locator("#pad").evaluate(TAP_A_CARD, self.rng.randrange(20))
        return [{"move": "enter-card", "who": who, "cards": [card]}]

    def _aim(self, kind, among, who=""):
        """Gives whom that dialog is now open for."""
        buttons = self.page.locator(f'{among} [data-open="{kind}"]' + (who and f'[value="{who}"]'))
        return buttons.evaluate_all(OPEN_ONE, self.rng.randrange(60))

    def hit(self, slowly=False, among=":is(#friends, #hands)"):
        who, amount = self._aim("hp", among), str(self.rng.randint(1, 2))
        self.page.keyboard.type(amount)
        if slowly:
            self.hesitate()
        self.page.keyboard.press("Enter")
        return [{"move": "damage", "who": who, "amount": amount}]

    def effect(self):
        who = self._aim("effect", ":is(#lists, #hands)")
        self.page.keyboard.type("Marked")
        self.hesitate()
        self.page.keyboard.press("Enter")
        return [{"move": "add-effect", "text": "Marked"} | ({} if who[1:] else {"who": who})]

    def effect_anyway(self):
        """Bram is immune to it."""
        who = self._aim("effect", "#friends", self.ids["Bram"])
        self.page.keyboard.type("Poisoned")
        dialog(self.page).get_by_label("Add it anyway").check()
        self.hesitate()
        self.page.get_by_role("combobox", name="Effect").press("Enter")
        return [{"move": "add-effect", "text": "Poisoned", "who": who, "anyway": True}]

    def line(self):
        name, amount = self.rng.choice(["Aria", "Bram"]), str(self.rng.randint(1, 9))
        self.page.locator("#line input").fill(f"{name} {amount}")
        self.page.keyboard.press("Enter")
        return [{"move": "damage", "who": [self.ids[name]], "amount": amount}]

    def hit_then_next(self):
        self.wifi.go_silent()
        moves = self.hit()
        self.close()
        turn = self.page.locator("#turn").evaluate(
            "it => (document.getElementById('next').click(), { ...it.dataset })"
        )
        self.meddle()
        return [*moves, {"move": "next", "round": int(turn["round"]), "up": turn["up"] or None}]

    def encounter(self):
        self.open("library")
        saved = dialog(self.page).get_by_role("listitem").filter(has_text=f"Help for {self.table.name}:")
        button = saved.locator(".add-encounter").element_handle()
        self.hesitate()
        return [{"move": "add-encounter", "name": button.evaluate("it => (it.click(), it.value)")}]

    def look_over(self):
        """Pasted foes are looked over, and one is left out."""
        wanted = self.rng.sample(["Badger", "Boar", "Camel"], 3)
        self.page.locator("#next").focus()  # a paste into the line is the line's own
        self.page.evaluate(PASTE, "\n".join(wanted))
        expect(dialog(self.page)).to_be_visible(timeout=30_000)  # a worker may have to start first
        dialog(self.page).get_by_role("checkbox", name=wanted.pop()).uncheck()
        self.meddle()
        press(dialog(self.page), "Add")
        expect(dialog(self.page)).to_have_count(0)
        names = {row["name"] for row in self.table.ask()["combatants"]}
        assert names & {"Badger", "Boar", "Camel"} == set(wanted)
        return [{"move": "add"}]


class Roller(Presser):
    """The other screen rolls, overrules, lands and undoes too, and targets come and go."""

    ROLLS = (
        {"move": "roll-attack", "who": "Adult Red Dragon", "feature": "Multiattack"},
        {"move": "roll-attack", "who": "Adult Red Dragon", "feature": "Rend"},
        {"move": "roll-attack", "who": "Adult Red Dragon", "feature": "Fire Breath"},
    )

    def meddle(self):
        rng, hero = self.rng, self.rng.choice(["Aria", "Bram"])
        for move in rng.choice(
            [
                [rng.choice(self.ROLLS) | {"anyway": True}],
                [{"move": "land", "who": [hero]}],
                [{"move": "overrule", "circumstance": "advantage", "holds": rng.random() < 0.5}],
                [{"move": "damage", "who": [hero], "amount": 1}, {"move": "undo"}],
                [{"move": "sit-out", "who": ["Mira"], "away": rng.random() < 0.5}],
                [{"move": "edit", "who": hero, "ac": rng.randint(5, 25)}],
            ]
        ):
            self.try_move(move)

    def rolled(self, which):
        """Have one of these wait above Next."""
        id = self.table.move(**self.rng.choice(self.ROLLS[which]), anyway=True)["roll"]["id"]
        expect(self.page.locator("#roll [name=roll]")).to_have_value(id)

    def on_the_card(self, kind):
        return lambda: self.button("#acting", kind)

    def in_the_tray(self, part, which=slice(3)):
        return lambda: self.rolled(which) or self.button(f"#roll {part}")

    def again(self):
        """It needs no link, and is pressed without a pause."""
        shown = self.page.evaluate(TAP_IN_THE_TRAY, self.rng.randrange(20))
        return [shown] if shown else []

    def save(self):
        self.rolled(slice(2, 3))
        self.table.move("land", who=["Aria", "Bram"])
        expect(self.page.locator("#roll")).to_contain_text("Landed on")
        return self.button("#reminders")

    def land_on_another(self):
        self.rolled(slice(2))
        return self.button_in("land")()

    def land_on_several(self):
        self.rolled(slice(2, 3))
        roll, hero = self.table.ask()["roll"]["id"], self.rng.choice(["Aria", "Bram"])
        press(self.page.locator("#roll"), "Others…")
        for label in (hero, f"{hero} saved"):
            dialog(self.page).get_by_label(label, exact=True).check()
        self.hesitate()
        dialog(self.page).get_by_label("Amount").press("Enter")
        return [{"move": "land", "roll": roll, "who": [self.ids[hero]], "saved": [self.ids[hero]]}]

    def cast(self):
        caster = self.ids["Adult Red Dragon"]
        who = self._aim("effect", "#friends", self.ids[self.rng.choice(["Aria", "Bram"])])
        self.page.keyboard.type("Bless")
        self.page.locator("#casters").select_option(caster)
        expect(dialog(self.page).locator(".primary")).to_have_text("Cast")
        self.hesitate()
        self.page.get_by_role("combobox", name="Effect").press("Enter")
        return [{"move": "cast", "who": caster, "spell": "Bless", "on": who}]
