import html
import re
from base64 import b64decode
from io import BytesIO
from zipfile import ZipFile

import pypdfium2 as pdfium
import pytest
from PIL import Image

from tests.live import Server
from tests.printing import paper


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("print") / "home") as server:
        server.command("party", "Aria +3", "Bram -1 adv")
        server.command("add", "Assassin hidden")
        server.gm.get(f"/enter/{server.gm_key}")
        yield server


def preview(server, **choices):
    return server.gm.post("/gm/1/print/preview", json=choices).json()


def download(server, **choices):
    answer = server.gm.post("/gm/1/print/file", json=choices)
    assert answer.status_code == 200, answer.text
    return answer


def opening(server):
    page = server.gm.get("/gm/1/print").text
    people = html.unescape(re.search(r"<textarea.*?>(.*?)</textarea>", page, re.DOTALL)[1])
    return people, set(re.findall(r'value="([^"]*)" (?:selected|checked)', page))


def test_the_page_starts_from_the_party_and_the_tables_deck_and_way(server):
    people, chosen = opening(server)
    assert people == "Aria +3\nBram -1 adv"
    assert chosen >= {"kit", "two-ended", "order"}
    server.move("choose", deck="uno", way="chaos")
    assert opening(server)[1] >= {"kit", "uno", "chaos"}


def test_the_file_is_what_was_chosen_under_a_name_that_nobody_typed(server):
    title = 'x"; filename="é.exe'
    answer = download(server, what="deck", deck="1-10", paper="letter", size="mini", title=title)
    assert answer.headers["content-disposition"] == 'attachment; filename="upcard-deck.pdf"'
    assert answer.headers["content-type"] == "application/pdf"
    fronts, backs = pdfium.PdfDocument(answer.content)
    assert fronts.get_size() == (612, 792)
    assert len(paper.frames(fronts)) == 10
    assert title.replace(" ", "") in paper.words(backs)


def test_several_pictures_come_in_one_archive(server):
    answer = download(server, what="deck", deck="1-4", format="png")
    assert answer.headers["content-disposition"].endswith('"upcard-deck.zip"')
    archive = ZipFile(BytesIO(answer.content))
    assert [Image.open(archive.open(name)).size for name in archive.namelist()] == [(825, 1125)] * 5


def test_the_preview_shows_the_pages_of_the_file(server):
    choices = {"what": "kit", "people": "Aria +3", "title": "Thursday"}
    shown, made = preview(server, **choices, page=8), pdfium.PdfDocument(download(server, **choices).content)
    assert shown["parts"] == {"Deck": 1, "Range cards": 7, "Markers": 9, "Rules": 11, "Lookup table": 12}
    assert (shown["pages"], [picture["page"] for picture in shown["pictures"]]) == (len(made), [7, 8])
    assert "long edge" in shown["advice"]
    picture = Image.open(BytesIO(b64decode(shown["pictures"][0]["png"])))
    printed = [made[page].render(scale=1).to_pil().resize((150, 212)) for page in (6, 0)]
    same, other = (paper.difference(picture.resize((150, 212)), page) for page in printed)
    assert same < 0.001 < other


def test_a_preview_past_the_end_shows_the_last_page(server):
    assert [picture["page"] for picture in preview(server, what="rules", page=9)["pictures"]] == [1]


def test_the_notes_say_how_the_deck_moved_and_who_is_left_out(server):
    shown = preview(server, what="deck", people="Aria +19\nSolar\nSlug -9")
    assert shown["heading"] == "Two-ended deck, 1/21 to 20/40"
    assert shown["notes"][0] == "The deck is moved to cover bonuses +0 to +20."
    assert "leaves out Slug (−9)" in shown["notes"][1]


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"size": "huge"}, "choose poker"),
        ({"deck": "1-2000"}, "4 to 1,000 cards"),
        ({"people": "Zzyzx"}, "has no bonus"),
        ({"blanks": "1.5"}, "must be a whole number, not “1.5”"),
        ({"title": "\U0010fffd"}, "No font here can print"),
    ],
)
def test_bad_input_gets_one_line(server, choices, message):
    assert message in preview(server, **choices)["error"]


def test_only_the_gm_prints(server):
    with server.client() as player:
        player.get(f"/join/{server.code}")
        asked = player.get("/gm/1/print"), player.post("/gm/1/print/preview"), player.post("/gm/1/print/file")
    assert [answer.status_code for answer in asked] == [401] * 3
