"""The smallest TrueType font that will do, so that no test depends on the fonts of the machine."""

from struct import pack


def font_with(letter):
    """A font called Square, which draws this one letter as a square."""
    square = pack(">5hHH4B8h", 1, 0, 0, 700, 700, 3, 0, 1, 1, 1, 1, 0, 0, 700, 0, 0, 700, 0, -700)
    name = "Square".encode("utf-16-be")
    names = b"".join(pack(">6H", 3, 1, 0x409, kind, len(name), 0) for kind in (1, 6))
    tables = {
        b"cmap": pack(">4HI2H6I", 0, 1, 3, 10, 12, 12, 0, 28, 0, 1, ord(letter), ord(letter), 1),
        b"glyf": square,
        b"head": pack(">I8xI2xH16x4h10x", 0x10000, 0x5F0F3CF5, 1000, 0, 0, 700, 700),
        b"hhea": pack(">I2h26xH", 0x10000, 800, -200, 2),
        b"hmtx": pack(">4H", 800, 0, 800, 0),
        b"loca": pack(">3H", 0, 0, len(square) // 2),
        b"maxp": pack(">IH26x", 0x10000, 2),
        b"name": pack(">3H", 0, 2, 6 + len(names)) + names + name,
    }
    directory, body = pack(">IH6x", 0x10000, len(tables)), b""
    for tag, table in tables.items():
        directory += pack(">4s4x2I", tag, 12 + 16 * len(tables) + len(body), len(table))
        body += table + bytes(-len(table) % 4)
    return directory + body
