import os
import struct
import zlib
from dataclasses import replace
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from tests.store.hosted import picture, saved_as
from upcard.errors import Unknown, Unreadable
from upcard.play import gms, pictures
from upcard.rules.viewer import GM, PLAYERS
from upcard.store.pictures import id_of


def shrunk(image, format, **options):
    data = pictures.shrink(saved_as(image, format, **options))
    assert pictures.is_shrunk(id_of(data), data)
    return Image.open(BytesIO(data))


def near(colour, wanted):
    return all(abs(one - other) < 12 for one, other in zip(colour, wanted, strict=True))


def test_a_phones_photo_comes_out_small_upright_and_without_its_place():
    photo, exif = Image.new("RGB", (2000, 1500), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 1000, 1500))
    exif.update({0x0112: 6, 0x010E: "12 Secret Street"})  # it lies on its side
    result = shrunk(photo, "JPEG", exif=exif)
    assert (result.size, dict(result.getexif())) == ((300, 400), {})
    assert near(result.getpixel((150, 10)), (255, 0, 0))


@pytest.mark.parametrize(
    ("mode", "format", "colour", "wanted"),
    [
        ("CMYK", "JPEG", (0, 255, 255, 0), (255, 0, 0, 255)),
        ("I;16", "PNG", 32768, (128, 128, 128, 255)),
        ("LA", "PNG", (200, 100), (200, 200, 200, 100)),
        ("1", "PNG", 1, (255, 255, 255, 255)),
        ("P", "GIF", (0, 0, 255), (0, 0, 255, 255)),
        ("RGBA", "WEBP", (0, 255, 0, 128), (0, 255, 0, 128)),
    ],
)
def test_each_kind_of_picture_keeps_its_colour(mode, format, colour, wanted):
    assert near(shrunk(Image.new(mode, (500, 3), colour), format).convert("RGBA").getpixel((9, 1)), wanted)


def test_even_noise_stays_within_what_an_import_takes():
    assert shrunk(Image.frombytes("RGBA", (400, 400), os.urandom(640_000)), "PNG").size == (400, 400)


def claiming(side):
    """A PNG that says it is this big."""
    small = saved_as(Image.new("RGB", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + small[24:29]
    return small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "not a picture"),
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a picture"),
        (lambda: saved_as(Image.new("RGB", (9, 9)), "EPS"), "not a picture"),
        (lambda: saved_as(Image.effect_noise((99, 99), 50), "JPEG")[:2000], "cut off"),
        (lambda: claiming(4000), "too many pixels"),
        (lambda: claiming(10_000), "too many pixels"),
        (lambda: claiming(60_000), "too many pixels"),
        (lambda: bytes(pictures.UPLOAD_BYTES + 1), "at most 20 MB"),
    ],
)
def test_what_is_no_usable_picture_is_refused_by_its_cause(make, cause):
    with pytest.raises(Unreadable, match=cause):
        pictures.shrink(make())


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "GIF"])
def test_a_garbled_picture_is_shrunk_or_refused(format):
    rng, sound, refused = Random(format), saved_as(Image.radial_gradient("L").resize((24, 24)), format), 0
    for _ in range(60):
        data = bytearray(sound[: rng.choice([None, rng.randrange(1, len(sound))])])
        data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            result = pictures.shrink(bytes(data))
            assert pictures.is_shrunk(id_of(result), result)
        except Unreadable:
            refused += 1
    assert refused > 10


def test_a_picture_is_as_secret_as_its_owner(club):
    ids = {
        name: pictures.add(club.db, picture(at * 50)) for at, name in enumerate(["Aria", "Ogre", "Wolf", ""])
    }
    for name, id in ids.items():
        if name:
            club.do("edit", who=name, picture=id)

    def seen_by(viewer):
        refusals, seen = set(), []
        for name, id in (ids | {"missing": "ab", "odd": "\0'"}).items():
            try:
                assert id_of(pictures.seen_by(club.db, club.table, viewer, id)) == id
                seen.append(name)
            except Unknown as refusal:
                refusals.add(str(refusal))
        assert len(refusals) == 1
        return seen

    assert (seen_by(GM), seen_by(PLAYERS)) == (list(ids), ["Aria", "Ogre"])
    club.do("hide", who=["Wolf"], hidden=False)
    club.do("hide", who=["Ogre"])
    assert seen_by(PLAYERS) == ["Aria", "Wolf"]


def test_a_disguised_foes_picture_is_secret_even_from_one_who_knows_its_id(club):
    id = pictures.add(club.db, picture(0))
    club.do("edit", who="Ogre", picture=id, alias="Sailor")
    with pytest.raises(Unknown):
        pictures.seen_by(club.db, club.table, PLAYERS, id)


def test_players_cannot_pile_up_pictures_nor_push_out_one_that_is_shown(club, monkeypatch):
    monkeypatch.setattr(pictures, "FROM_PLAYERS", 4)
    gms_own, shown = pictures.add(club.db, picture(255)), pictures.add(club.db, picture(0), club.id)
    club.do("edit", who="Aria", picture=shown)
    latest = [pictures.add(club.db, picture(shade * 10), club.id) for shade in range(1, 20)][-1]
    assert gms.usage(club.db).pictures <= 5
    assert all(pictures.seen_by(club.db, club.table, GM, id) for id in (gms_own, shown, latest))


def test_old_pictures_that_nothing_shows_make_way_when_storage_is_full(club):
    shown, _ = (pictures.add(club.db, picture(shade)) for shade in (0, 100))
    club.do("edit", who="Aria", picture=shown)
    club.db.run("UPDATE pictures SET added = 0")
    club.db.limits = replace(club.db.limits, storage=gms.usage(club.db).bytes + 30)
    new = pictures.add(club.db, picture(200))
    assert sorted(club.db.run("SELECT id FROM pictures")) == sorted([(shown,), (new,)])
