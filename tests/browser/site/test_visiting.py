"""The first page, and all that can be done after one visit."""

import hashlib
import io
import json
import runpy

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.site.files import BUILT, PATH, STARTING, call, inside, mover, wait_for_files
from tests.browser.table import dialog, enter, line, press
from tests.browser.test_for_everyone import audit
from tests.live import Server
from tests.roster import files
from upcard.play import pictures

SLOW = {"timeout": STARTING}
POST = "async ([to, bytes]) => (await fetch(to, { method: 'POST', body: new Uint8Array(bytes) })).json()"
READ = {
    "Zoë.pdf": files.pdf({"CharacterName": "Zoë", "Initiative": "+1", "HPMax": "27"}),
    "Xan.xlsx": files.xlsx(Party=[["Name", "Initiative"], ["Xan", "+2"]]),
    "Odo.ods": files.ods([["Name", "Initiative"], ["Odo", "+2"]]),
    "Aria.json": json.dumps(files.beyond()).encode(),
    "Imp.md": files.note("creatures:\n  - 1: Imp").encode(),
    "Cécile.csv": "Name,Initiative\nCécile,+2\n".encode("utf-8-sig"),
    "Fen.xml": b"<compendium><monster><name>Fen</name><hp>9</hp><dex>12</dex></monster></compendium>",
}
"""Each is named for whoever is in it."""


def test_the_first_page_works_before_python_has_come_and_fits_any_screen(device, host):
    device.route("**/version.json", lambda route: None)
    page = device.new_page()
    page.goto(host.address)
    page.get_by_label("Bonus").fill("5")
    expect(page.locator(".your-range")).to_have_text("With +5, your range is 6–25")
    page.get_by_label("Deck").select_option("1–10")
    expect(page.locator(".your-range")).to_have_text("With +5, your range is 3–12")
    for width, height in ((320, 568), (390, 664), (1366, 768)):
        page.set_viewport_size({"width": width, "height": height})
        for shown in ("#sample", "#empty", "progress", "#calculator", ".example"):
            expect(page.locator(shown)).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#cannot")).to_be_hidden()
    audit(page)


@pytest.mark.parametrize("lack", ["scripts", "service workers", "a file"])
def test_a_browser_that_cannot_run_it_is_told_so_with_the_other_ways_to_play(browser, host, lack):
    with browser.new_context(java_script_enabled=lack != "scripts") as device:
        if lack == "service workers":
            device.add_init_script("delete Navigator.prototype.serviceWorker")
        host.withheld = ".wasm" if lack == "a file" else None
        page = device.new_page()
        page.goto(host.address)
        said = "did not all arrive" if lack == "a file" else "recent Chrome"
        expect(page.locator("#cannot")).to_be_visible(**SLOW)
        expect(page.locator("#why")).to_contain_text(said)
        expect(page.locator("#sample")).to_be_hidden()
        kit = page.get_by_role("link", name="A4").get_attribute("href")
    assert (BUILT / kit).read_bytes().startswith(b"%PDF")


def test_one_tap_gives_a_fight_that_offers_nothing_it_cannot_do_and_is_there_on_return(device, host, tab):
    host.withheld, asked = "rest.bundle", []  # a fight must not need it
    device.on("request", lambda request: asked.append(request.url))
    page = tab()
    press(page, "Try a sample fight")
    gm = inside(page)
    gm.locator("#next").click()
    expect(gm.locator("#news")).to_contain_text("is done")
    mover(page)("hide", who=["Wolf"], hidden=False)  # it may be up, which the TV would not tell
    mover(page)("add", entries=["2 ogres", "Hag +2 hp 30"])
    expect(line(gm, "Hag")).to_be_visible()
    news = gm.locator("#news").inner_text()

    expect(page.locator("#not-kept")).to_contain_text("may erase your tables")
    press(page.locator("#not-kept"), "OK")
    expect(gm.locator("#quit")).to_have_count(0)
    for name in ("invite", "device"):
        gm.evaluate("name => modules.dialogs.openDialog(name)", name)
        expect(dialog(gm).locator("a", has_text="Export everything")).to_be_visible()
        expect(dialog(gm).locator(".qr, input[readonly]")).to_have_count(0)
        audit_inside(page, gm)
    gm.evaluate("modules.dialogs.openDialog('invite')")
    with device.expect_page() as opened:
        gm.get_by_role("link", name="Open the TV").click()
    tv = inside(opened.value)
    expect(tv.locator("#turn .up")).to_have_text(gm.locator("#turn .up").inner_text())
    expect(tv.locator(".qr")).to_have_count(0)

    page.close()
    page = tab()
    expect(inside(page).locator("#news")).to_have_text(news)
    expect(page.locator("#not-kept")).to_be_hidden()
    assert page.url == f"{host.address}#/gm/1"
    assert all(url.startswith(host.address.removesuffix(PATH)) for url in asked)
    assert [path for path in host.asked if not path.startswith(PATH)] == []


def audit_inside(page, frame):
    audit(type("Both", (), {"evaluate": frame.evaluate, "emulate_media": page.emulate_media}))


def test_a_move_does_not_fetch_the_icons_again(device, tab):
    page, asked = tab(), []
    device.on("request", lambda request: asked.append(request.url))
    press(page, "Try a sample fight")
    gm = inside(page)
    wait_for_files(page)
    for _ in range(3):
        up = gm.locator("#turn .up").inner_text()
        mover(page)("next")
        expect(gm.locator("#turn .up")).not_to_have_text(up)
    assert sum(url.endswith("/emblems.svg") for url in asked) <= 2  # the first page, and the table


def test_after_one_visit_every_page_and_reader_works_with_no_network(host, tab, tmp_path):
    page = tab()
    wait_for_files(page)
    page.close()
    host.stop()

    page = tab()
    press(page, "Start an empty table")
    gm = inside(page)
    for name, data in READ.items():
        answer = gm.evaluate(POST, [f"/gm/1/read?file=file.{name.split('.')[1]}", list(data)])
        assert name.split(".")[0] in answer["review"] + answer["first"]
    enter(gm, "Ogre")
    expect(line(gm, "Ogre")).to_be_visible()

    sideways, exif = io.BytesIO(), Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (1600, 800), "red").save(sideways, "JPEG", exif=exif)
    assert gm.evaluate(POST, ["/gm/1/pictures", list(b"no picture")])["error"] == pictures.NO_PICTURE
    mover(page)("edit", who="Ogre", **gm.evaluate(POST, ["/gm/1/pictures", list(sideways.getvalue())]))
    mover(page)("add", entries=[{"name": "Zed", "bonus": "+1", "side": "party"}])
    mover(page)("deal")
    shown = gm.locator("#spread img[src*=picture]").first
    expect(shown).to_have_js_property("naturalWidth", 200)
    expect(shown).to_have_js_property("naturalHeight", 400)

    for path, part in {
        "odds": "#decks",
        "library": "#library",
        "library/monsters?monster=Troll": ".whole-card",
        "library/card": "#draft",
        "print": ".kits",
    }.items():
        page.goto(f"{host.address}#/gm/1/{path}")
        expect(gm.locator(part)).to_be_visible(**SLOW)
    audit_inside(page, gm)
    with page.expect_download() as kit:
        gm.get_by_role("link", name="Way of Chaos, A4").click()
    assert kit.value.path().read_bytes() == (BUILT / "kits/upcard-chaos-a4.pdf").read_bytes()

    with page.expect_download() as export:
        gm.get_by_role("link", name="Export everything").click()
    assert export.value.suggested_filename == "Everything.upcard.json"
    with Server(tmp_path / "laptop") as laptop:
        table = laptop.gm.post("/api/imports", content=export.value.path().read_bytes()).json()["id"]
        assert laptop.gm.get(f"/api/tables/{table}").json() == call(page, "tables/1")
        played = laptop.move("next", table)
        back = json.loads(laptop.gm.get(f"/api/tables/{table}/export").content)
    assert call(page, f"tables/{call(page, 'imports', **back)['id']}") == played


def test_what_stands_in_for_hashlib_and_pillow_agrees_with_them():
    stand_ins = runpy.run_path(BUILT.parents[1] / "packaging/site/upcard_site/stand_ins.py")
    for asked in (("sha256", b"key", b"upcard", 1), ("sha256", b"ABCD2345", b"upcard", 1000)):
        assert stand_ins["pbkdf2_hmac"](*asked) == hashlib.pbkdf2_hmac(*asked)
    verdicts = []
    for size in ((400, 400), (401, 3), (3, 401), (1, 1)):
        moving = {"save_all": True, "append_images": [Image.new("RGB", size, "blue")]}
        for mode, options in (("RGB", {}), ("RGBA", {}), ("RGB", {"lossless": True}), ("RGB", moving)):
            Image.new(mode, size).save(file := io.BytesIO(), "WEBP", **options)
            for data in (file.getvalue(), file.getvalue()[:-4]):
                verdicts.append(pictures.is_small_still(data))
                assert stand_ins["is_small_still"](data) == verdicts[-1]
    assert verdicts.count(True) == 6


def test_a_request_that_breaks_down_is_still_answered(browser, host):
    host.withheld = "webp_enc"
    with browser.new_context() as device:
        (page := device.new_page()).goto(f"{host.address}#/gm")
        assert "Try again" in inside(page).evaluate(POST, ["/gm/1/pictures", [1, 2, 3]])["error"]
