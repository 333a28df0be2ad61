from tests.rules.built_in import against, monster
from upcard.rules.viewer import PLAYERS
from upcard.views.view import known
from upcard.wording.order import as_text


def test_what_several_of_a_group_have_is_said_once():
    game = against(monster("Ogre", count=6))
    for number in (2, 3, 4, 6):
        game.effect(f"Ogre {number}", "Prone")
    game.damage("Ogre 1", 1).damage("Ogre 6", 1)
    assert "Ogre ×6 (hurt: 1, 6; Prone: 2–4, 6)" in as_text(known(game.table, PLAYERS))
