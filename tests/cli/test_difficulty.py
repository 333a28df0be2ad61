def test_judging_rewarding_and_levelling(upcard):
    upcard("party", *(f"{name} +1 hp 50 ac 15 level 7" for name in ("Aria", "Bram", "Cy", "Dov", "Eli")))
    rated = upcard("difficulty", "2 ogres", "Troll", "--json").json
    assert (rated["xp"], rated["each"], rated["rating"]) == (2700, 540, "low")
    upcard("encounters", "save", "Bridge", "2 ogres")
    assert upcard("difficulty", "--encounter", "bri", "Troll", "--json").json == rated
    upcard("deal", "Troll", "Ogre")
    assert upcard("difficulty", "--json").json["xp"] == 2250
    upcard("put-out", "foes")
    upcard("end")
    assert "Each hero earns 450 XP" in upcard("log", "--json").json[-1]["text"]
    assert {row["level"] for row in upcard("level-up", "--json").json["combatants"]} == {8}
    assert upcard("settings", "--no-xp", "--json").json["show_xp"] is False


def test_an_encounter_is_judged_the_same_whichever_foes_are_at_the_table(upcard):
    upcard("party", "Aria +3 hp 20 level 3")
    upcard("encounters", "save", "Pack", "Troll", "Wolf with Ogre")
    rated = upcard("difficulty", "--encounter", "Pack", "--json").json
    upcard("add", "Ogre")
    assert upcard("difficulty", "--encounter", "Pack", "--json").json == rated
