"""Take the manual's pictures of the live table: python -m tools.pictures."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw
from playwright.sync_api import Page, sync_playwright

from tests.browser.table import Table
from tests.live import Server, launch

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
PARTY = [
    {"name": "Aria", "bonus": "+3", "hp": 27, "ac": 15},
    {"name": "Bram", "bonus": "-1", "hp": 36, "ac": 18},
    {"name": "Mira", "bonus": "+2", "hp": 22, "ac": 12},
    {"name": "Tock", "bonus": "+1", "hp": 41, "ac": 14, "draw": "advantage"},
]
FOES = ("3 goblins", "Young Black Dragon", "Lair", "Assassin hidden")
CARDS = {"Young Black Dragon": 4, "Aria": 2, "Tock": 17, "Assassin": 15, "Goblin 1": 12, "Mira": 9, "Bram": 6}


def shot(page: Page) -> Image.Image:
    return Image.open(BytesIO(page.screenshot())).convert("RGB")


def side_by_side(*screens: Image.Image) -> Image.Image:
    """Screens of one height, with round corners."""
    gap, left = 36, 0
    whole = Image.new("RGBA", (sum(each.width + gap for each in screens) - gap, screens[0].height))
    for screen in screens:
        corners = Image.new("L", screen.size)
        ImageDraw.Draw(corners).rounded_rectangle((0, 0, *screen.size), 28, fill=255)
        whole.paste(screen, (left, 0), corners)
        left += screen.width + gap
    return whole


def take(table: Table) -> dict[str, Image.Image]:
    party = [each | {"side": "party"} for each in PARTY]
    table.fight(*FOES, party=party, cards=CARDS)
    table.move("next")
    table.move("damage", who=["Bram"], amount=20)
    table.move("damage", who=["Goblin 2"], amount=6)
    table.move("add-effect", who=["Mira"], text="Frightened", until="start", whose="Young Black Dragon")
    dark = {"color_scheme": "dark", "device_scale_factor": 1.5}
    phone = table.phone("Aria", viewport={"width": 380, "height": 800}, **dark)
    gm = table.open("gm", viewport={"width": 1240, "height": 800}, **dark)
    pictures = {"table": side_by_side(shot(gm), shot(phone))}
    table.move("choose", way="chaos")
    table.move("clash", who=["Tock", "Goblin 1"])
    pictures["tv"] = shot(table.open("tv", viewport={"width": 1600, "height": 900}, color_scheme="dark"))
    return pictures


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder, "home")) as server,
        sync_playwright() as playwright,
        launch(playwright) as browser,
    ):
        for name, picture in take(Table(server, browser, "Thursday night")).items():
            picture.save(PICTURES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
