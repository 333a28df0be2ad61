"""Dropping and pasting, as a person does."""

import json

DROP = """files => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
PASTE = """text => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""
STAT_BLOCK = """{name}
Large monstrosity, unaligned
Armor Class 15
Hit Points 90 (12d10 + 24)
Speed 30 ft.
STR DEX CON INT WIS CHA
18 (+4) 14 (+2) 14 (+2) 6 (-2) 12 (+1) 8 (-1)
Actions
Bite. Melee Weapon Attack: +7 to hit, reach 5 ft., one target. Hit: 13 (2d8 + 4) piercing damage. <b>Ow</b>
"""


def creature(name, dexterity, **more):
    """As Improved Initiative exports one."""
    return json.dumps(
        {"Name": name, "HP": {"Value": 20}, "AC": {"Value": 13}, "Abilities": {"Dex": dexterity}} | more
    )
