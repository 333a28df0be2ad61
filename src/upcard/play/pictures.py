"""Pictures for cards: shrunk and checked on the way in, and shown only to those who can see their owners."""

import time
from io import BytesIO
from warnings import catch_warnings

from upcard import limits
from upcard.errors import Unknown, Unreadable
from upcard.rules.table import Table
from upcard.rules.viewer import Viewer
from upcard.store import history, pictures, usage
from upcard.store.database import Database
from upcard.store.errors import Full
from upcard.store.steps import in_steps

MEDIA_TYPE = "image/webp"
UPLOAD_BYTES = limits.FILE_BYTES
SIDE = 400
FROM_PLAYERS = 2 * limits.PARTY
"""How many pictures a table keeps of its players'. Past that, the oldest that nobody shows go."""
NO_PICTURE = "That is not a picture that Upcard reads. Use a JPEG, PNG, WebP or GIF."

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_SHRUNK_BYTES = 400_000
# Each takes under 300 MB to read. A camera's JPEG can be read at an eighth of its size.
_PIXELS, _PROGRESSIVE_PIXELS, _PHOTO_PIXELS = 13_000_000, 25_000_000, 65_000_000
_LONGEST_SIDE = 20_000


def shrink(data: bytes) -> bytes:
    """A small, upright copy, without the place and time that a camera writes into a photo."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    if len(data) > UPLOAD_BYTES:
        raise Unreadable(f"A picture can have at most {UPLOAD_BYTES // 10**6} MB. Choose a smaller one.")
    too_big = Unreadable("That picture has too many pixels. Crop it, or take a screenshot of it.")
    try:
        with catch_warnings(action="error", category=Image.DecompressionBombWarning):
            picture: Image.Image = Image.open(BytesIO(data), formats=_FORMATS)
        photo = _PROGRESSIVE_PIXELS if picture.info.get("progressive") else _PHOTO_PIXELS
        most = photo if picture.format in ("JPEG", "MPO") else _PIXELS
        if picture.width * picture.height > most or max(picture.size) > _LONGEST_SIDE:
            raise too_big
        picture.draft(None, (SIDE, SIDE))
        if picture.mode == "I;16":  # converting would cut its greys off at 255
            picture = picture.point(lambda grey: grey / 256)
        picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
        picture.thumbnail((SIDE, SIDE))
        ImageOps.exif_transpose(picture, in_place=True)
        picture.info.clear()
        picture.save(shrunk := BytesIO(), "WEBP", quality=80)
    except UnidentifiedImageError as error:
        raise Unreadable(NO_PICTURE) from error
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise too_big from error
    except Unreadable:
        raise
    except Exception as error:  # Pillow's readers raise errors of many kinds
        raise Unreadable("That picture is damaged or cut off. Save it again, or choose another.") from error
    return shrunk.getvalue()


def is_shrunk(id: str, data: bytes) -> bool:
    """Whether a picture in an export is one that `shrink` could have given."""
    return len(data) <= _SHRUNK_BYTES and id == pictures.id_of(data) and is_small_still(data)


def is_small_still(data: bytes) -> bool:
    from PIL import Image

    try:
        picture = Image.open(BytesIO(data), formats=["WEBP"])
        return max(picture.size) <= SIDE and getattr(picture, "n_frames", 1) == 1 and bool(picture.load())
    except (OSError, EOFError, Image.DecompressionBombError):
        return False


def add(db: Database, shrunk: bytes, guest_of: int | None = None) -> str:
    """Keep a picture, and give its id. `guest_of` is the table, if it comes from one of its seats."""
    id = pictures.id_of(shrunk)
    if guest_of is not None and len(theirs := pictures.added_by_guests(db, guest_of)) >= FROM_PLAYERS:
        _drop_unused(db, theirs[: FROM_PLAYERS // 2])
    try:
        usage.require_storage(db, len(shrunk))
    except Full:
        _drop_unused(db, pictures.added_before(db, int(time.time()) - 3600))
    with db.writing():
        pictures.put(db, {id: shrunk}, guest_of and history.load(db, guest_of).id)
        usage.require_storage(db)
    return id


def seen_by(db: Database, table: Table, viewer: Viewer, id: str) -> bytes:
    """A picture that is secret is refused just like one that is not there."""
    undisguised = (one for one in table.combatants if viewer.sees(table, one) and not one.alias)
    allowed = viewer.gm or id in pictures.used_by(undisguised)
    if not (allowed and (data := pictures.get(db, id))):
        raise Unknown("There is no such picture.")
    return data


def _drop_unused(db: Database, ids: list[str]) -> None:
    """Looking through all of a GM's things is slow, so it is done before the lock is taken."""
    unused = set(ids) - pictures.in_use(db, or_deleted=True)
    in_steps(db, pictures.dropping(db, unused))
