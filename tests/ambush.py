"""Round 3 of an ambush of 29, with spells on many: the fight that the screens are held to.

Five heroes, a familiar and eight summoned wolves meet ten hobgoblins, two worgs, a captain,
a mage and an ogre.
"""

HEROES = [
    {"name": name, "bonus": bonus, "hp": hp, "ac": ac, "emblem": emblem, "side": "party"}
    for name, bonus, hp, ac, emblem in [
        ("Aria", "+3", 38, 15, "harp"),
        ("Bram", "-1", 52, 18, "shield"),
        ("Mira", "+2", 32, 12, "book"),
        ("Tock", "+4", 41, 16, "dagger"),
        ("Wren", "+1", 43, 14, "leaf"),
    ]
]
OTHERS = [
    "Owl with Mira",
    "8 wolves ally",
    "10 hobgoblin warriors",
    "2 worgs",
    "Hobgoblin Captain",
    "Mage",
    "Ogre",
]
CARDS = {
    "Tock": 3, "Aria": 19, "Hobgoblin Captain": 17, "Wren": 15, "Wolf 1": 14, "Hobgoblin Warrior 1": 12,
    "Mira": 10, "Mage": 9, "Worg 1": 7, "Bram": 5, "Ogre": 4,
}  # fmt: skip


def _hobgoblins(*numbers):
    return [f"Hobgoblin Warrior {number}" for number in numbers]


def ambush(move):
    """Play up to the captain's turn, through `move(name, **fields)`: a server's or a browser table's."""
    move("add", entries=HEROES)
    move("add", entries=OTHERS)
    for who, card in CARDS.items():
        move("enter-card", who=who, cards=[card])
    move("deal", seed=1)
    move("end-round")
    for who, amount in [
        (["Bram"], 31),
        (["Aria", "Worg 2"], 9),
        (["Wolf 3", "Wolf 6", *_hobgoblins(1, 7)], 6),
        (["Wolf 4", *_hobgoblins(9)], 2),
        (["Ogre"], 40),
        (["Hobgoblin Captain"], 12),
    ]:
        move("damage", who=who, amount=amount)
    move("concentrate", who="Mira", spell="Hypnotic Pattern", on=_hobgoblins(2, 3, 4, 5, 6))
    move("concentrate", who="Aria", spell="Bless", on=["Aria", "Bram", "Tock"], rounds=10)
    move("concentrate", who="Wren", spell="Conjure Animals")
    move("companion", who=["wolves"], owner="Wren", tied=True)
    move("add-effect", who=["Bram", "Wolf 3"], text="Prone")
    move("add-effect", who=["Ogre"], text="Frightened", until="rounds", rounds=5, whose="Bram")
    move("add-effect", who=["Tock"], text="Poisoned")
    move("end-round")
    move("next")
    return move("next")
