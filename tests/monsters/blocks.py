"""One made-up monster, in the layouts that people paste."""

PLAIN_2014 = """\
Bog Tyrant
Large monstrosity, neutral evil
Armor Class 16 (natural armor)
Hit Points 114 (12d10 + 48)
Speed 30 ft., swim 40 ft.
STR DEX CON INT WIS CHA
19 (+4) 14 (+2) 18 (+4) 7 (−2) 12 (+1) 8 (−1)
Saving Throws Dex +5, Con +7
Damage Resistances cold
Damage Immunities acid
Condition Immunities poisoned
Senses darkvision 60 ft., passive Perception 11
Challenge 7 (2,900 XP)
Legendary Resistance (2/Day). It shrugs off a failed save.
Actions
Bite. Melee Weapon Attack: +7 to hit, reach 10 ft., one
target. Hit: 15 (2d10 + 4) piercing damage plus 3 (1d6)
acid damage.
Mud Spray (Recharge 5–6). Mud fills a 30-foot cone. Everyone there must make a DC
15 Dexterity saving throw, taking 21 (6d6) acid damage on a failure, or half as much otherwise.
Legendary Actions
The tyrant can take 2 legendary actions.
Bite (Costs 2 Actions). It bites once.
"""

PLAIN_2024 = """\
Bog Tyrant

Large Monstrosity, Neutral Evil

AC 16 HP 114 (12d10 + 48) Speed 30 ft., Swim 40 ft.

Initiative +2 (12)

MOD SAVE

MOD SAVE

Str 19 +4 +4 Dex 14 +2 +5 Con18 +4 +7

Int 7 −2 −2 Wis 12 +1 +1 Cha 8 −1 −1

Resistances Cold Immunities Acid; Poisoned Senses Darkvision 60 ft.;
Passive Perception 11 CR 7 (XP 2,900; PB +3)

Traits
Legendary Resistance (2/Day, or 3/Day in
Lair). It shrugs off a failed save.
Actions
Bite. Melee Attack Roll: +7, reach 10 ft. Hit: 15 (2d10 + 4) Pierc-
ing damage plus 3 (1d6)

Beasts of the Fens 12

\fAcid damage.
Mud Spray (Recharge 5\xad6). Dexterity Saving Throw:
DC 15, everyone in a 30-foot Cone. Failure: 21 (6d6) Acid damage. Success:
Half damage.
Legendary Actions
Legendary Action Uses: 2 (3 in Lair). It takes them after another's turn.
Bite (Costs 2 Actions). It bites once.
"""

WEB_PAGE = """\
Bog Tyrant
Large Monstrosity, Neutral Evil
Armor Class
16
Hit Points
114 (12d10 + 48)
Speed
30 ft., swim 40 ft.
\tMod\tSave
STR\t19\t+4\t+4
DEX\t14\t+2\t+5
CON\t18\t+4\t+7
\tMod\tSave
INT\t7\t-2\t-2
WIS\t12\t+1\t+1
CHA\t8\t-1\t-1
Resistances\xa0Cold
Immunities Acid; Poisoned
Challenge 7 (2,900 XP)
Proficiency Bonus +3

Legendary Resistance (2/Day): It shrugs off a failed save.

ACTIONS

Bite: Melee Weapon Attack: +7 to hit, reach 10 ft. Hit: (2d10 + 4) piercing damage plus (1d6) acid damage.

Mud spray (Recharge 5-6). A 30-foot cone: DC 15 Dex save, taking 6d6 acid damage, or half as much.

LEGENDARY ACTIONS

It has two legendary actions.

Bite (Costs 2 Actions). It bites once.
""".replace("\n", "\r\n")

HOMEBREWERY = """\
# The Fens
Travellers. They avoid this place.
{{monster,frame
## Bog Tyrant <!-- check the CR -->
*Large monstrosity, neutral evil*
___
**Armor Class** :: 16 (natural armor)
**Hit Points**  :: 114 (12d10 + 48)
**Speed**       :: 30ft., swim 40ft.
___
|  STR  |  DEX  |  CON  |  INT  |  WIS  |  CHA  |
|:-----:|:-----:|:-----:|:-----:|:-----:|:-----:|
|19 (+4)|14 (+3)|18 (+4)|7 (-2)|12 (+1)|8 (-1)|
___
**Saving Throws** :: Dex +5, Con +7
**Damage Resistances** :: cold
**Damage Immunities** :: acid
**Condition Immunities** :: Poisoned
**Languages** :: --
**Challenge** :: 7 (2,900 XP) {{bonus **Proficiency Bonus** +3}}
___
***Legendary Resistance (2/Day).*** It shrugs off a failed save.
}}
{{note
Tactics. Not part of the block.
}}
\\page
{{monster,frame
### Actions
***Bite***. *Melee Weapon Attack:* +7 to hit, reach 10ft. *Hit* 15 (2d10 + 4) piercing
damage plus 3 (d6) [acid](#p3) damage.<br>
:
***Mud Spray*** (Recharge 5-6). A 30-foot cone. A **DC 15** Dexterity saving throw, taking 21 (6d6) acid
damage, or half as much.
### Legendary Actions
It can take 2 legendary actions.
:
Bite (Costs 2 Actions). It bites once.
}}
"""

GM_BINDER = """\
___
> ## Bog Tyrant
>*Large monstrosity, neutral evil*
> ___
> - **Armor Class** 16
> - **Hit Points** 114 (12d10 + 48)
> - **Speed** 30 ft., swim 40 ft.
>___
>| | | MOD | SAVE | | | MOD | SAVE | | | MOD | SAVE |
>|:-|:-|:-|:-|:-|:-|:-|:-|:-|:-|:-|:-|
>|Str|19|+4|+4|Dex|14|+2|+5|Con|18|+4|+7|
>|Int|7|-2|-2|Wis|12|+1|+1|Cha|8|-1|-1|
>___
> - **Damage Resistances** Cold
> - **Damage Immunities** Acid
> - **Condition Immunities** Poisoned
> - **Challenge Rating** 7 (2,900 XP)
> ___
> **Legendary Resistance (2/Day).** It shrugs off a failed save.
>
> ***Bite.*** *Melee Weapon Attack:* +7 to hit, reach 10 ft. *Hit:* 15 (2d10 + 4) piercing damage
plus 3 (1d6) acid damage.

> ##### A note
> Tactics. Not part of the block.

\\columnbreak
> ***Mud Spray (Recharge 5-6).*** A 30-foot cone. A DC 15 Dexterity saving throw, taking 21 (6d6) acid
> damage, or half as much.
> ### Legendary Actions
> It can take 2 legendary actions.
>
> ***Bite (Costs 2 Actions).*** It bites once.
"""

LAYOUTS = {
    "2014": PLAIN_2014,
    "2024": PLAIN_2024,
    "web page": WEB_PAGE,
    "Homebrewery": HOMEBREWERY,
    "GM Binder": GM_BINDER,
}
