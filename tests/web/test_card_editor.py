import asyncio
import html
import re

from tests.web import inline


def test_an_edit_that_lands_while_a_combatants_card_is_being_read_is_not_written_over(monkeypatch):
    async def play():
        async with inline.running() as (state, gm):
            added = await gm.post("/api/tables/1/moves", json={"move": "add", "entries": ["Ogre"]})
            [ogre] = added.json()["view"]["combatants"]
            address = f"/gm/1/library/card?who={ogre['id']}"
            was = html.unescape(re.search('name="was" value="([^"]*)"', (await gm.get(address)).text)[1])
            draft = {"was": was, "text": was.replace("Greatclub", "Tree"), "save": True}

            async def overtaken(job):
                await gm.post("/api/tables/1/moves", json={"move": "edit", "who": "Ogre", "ac": 19})
                return job()

            with monkeypatch.context() as patch:
                patch.setattr(state.services.workers, "run_light", overtaken)
                first = await gm.post(address, json=draft)
            second = await gm.post(address, json=draft)
            card = await gm.get("/api/tables/1/monsters/Ogre")
            assert (card.json()["ac"], "Tree" in card.text) == (19, True)
            assert (first.status_code, second.status_code) == (409, 200)

    asyncio.run(play())
