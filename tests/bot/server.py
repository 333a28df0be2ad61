"""A Discord server under simcord, with the bot, a GM, two players and a stranger."""

import asyncio
from contextlib import AsyncExitStack, closing
from traceback import extract_tb

import simcord
from simcord import actors
from simcord.components import walk_components

from upcard.bot import create_bot
from upcard.errors import Unknown
from upcard.play import channels
from upcard.rules.moves import Choose, EnterCard, NewDeal
from upcard.rules.viewer import GM
from upcard.views.view import view


def controls(message):
    """By label, the id of each button, and the menu's id and the value of each choice."""
    rows = [each if isinstance(each, dict) else each.to_dict() for each in message.components]
    found = {}
    for it in walk_components(rows):
        if "options" in it:
            found |= {each["label"]: (it["custom_id"], each["value"]) for each in reversed(it["options"])}
        elif "custom_id" in it:
            found[it["label"]] = it["custom_id"]
    return found


def said(result):
    """The private answer, as it reads."""
    assert result.acknowledged
    assert result.response.ephemeral
    return readable(result.response.content)


def readable(text):
    return text.replace("\\", "").replace("\u200b", "")


def is_of_a_cancelled_refresh(error):
    """simcord reports a job's error if its caller was cancelled first, even one that the caller expects."""
    functions = {frame.name for frame in extract_tb(error.__traceback__)}
    return isinstance(error, Unknown) and "_drafts" in functions and "refresh" not in functions


class Server:
    def __init__(self):
        self.options, self._held = {}, AsyncExitStack()

    async def __aenter__(self):
        running = simcord.run(self._bot(), settle_timeout=30, check_errors=False)
        self.env = await self._held.enter_async_context(running)
        self.guild = self.env.create_guild()
        self.channel = self.guild.create_text_channel("ambush")
        self.gm, self.ann, self.ben, self.stranger = map(self.member, ("gm", "ann", "ben", "stranger"))
        await self.env.settle()
        return self

    async def __aexit__(self, *error):
        await self._held.__aexit__(*error)
        if raised := [each for each in self.env.errors if not is_of_a_cancelled_refresh(each)]:
            raise ExceptionGroup("The bot raised these.", raised)

    def _bot(self):
        self.bot = create_bot(**self.options)
        self.db = self._held.enter_context(closing(self.bot.database.again()))
        """A connection of the test's own, as another front end would have."""
        return self.bot

    def member(self, name):
        return self.guild.add_member(self.env.create_user(name))

    async def restart(self):
        await self.env.restart_bot(self._bot())

    async def slash(self, user, command, /, **options):
        return await user.slash(self.channel, command, **options)

    async def do(self, user, line):
        return await self.slash(user, "do", line=line)

    async def seat(self):
        await self.slash(self.ann, "join", hero="Aria +3 hp 27 ac 15")
        await self.slash(self.ben, "join", hero="Bram -1 hp 36 ac 18")

    async def fight(self, foes="Ogre", cards=None, **options):
        """With Aria and Bram. `cards` are handed out by name, as in {"Aria": 18}."""
        await self.seat()
        dealt = await self.slash(self.gm, "deal", foes=foes, **options)
        if cards:
            entered = (EnterCard(name, (card,)) for name, card in cards.items())
            await self.elsewhere([Choose(real_cards=True), NewDeal(), *entered, Choose(real_cards=False)])
        return dealt

    @property
    def public(self):
        stored = self.env.backend.messages[self.channel.id].values()
        return [each for each in stored if not each.is_ephemeral]

    @property
    def message(self):
        """The channel never has more than one."""
        [only] = self.public
        return next(each for each in self.channel.history(viewer=self.stranger) if each.id == only.id)

    @property
    def text(self):
        return readable(self.message.content)

    @property
    def labels(self):
        return list(controls(self.message))

    async def press(self, user, label, message=None):
        message = message or self.message
        match controls(message)[label]:
            case menu, value:
                return await user.select(message, [value], custom_id=menu)
            case button:
                return await user.click(message, custom_id=button)

    async def press_late(self, user, id, message=None):
        """A press from a screen that is behind, which simcord's own users refuse to make."""
        stored = self.env.backend.get_message(self.channel.id, (message or self.message).id)
        return await actors._component_interaction(user, stored, {"custom_id": id, "component_type": 2})

    async def at_once(self, *presses):
        """All of these users and labels reach the bot before it has answered any."""
        ids = [(user, controls(self.message)[label]) for user, label in presses]
        return await asyncio.gather(*(self.press_late(user, id) for user, id in ids))

    async def own(self, user):
        """The GM's panel, or a player's hand."""
        return (await user.click(self.message, custom_id="hand")).response

    @property
    def here(self):
        return channels.visit(self.db, self.channel.id, self.gm.id)

    @property
    def seen(self):
        return view(self.here.saved.table, GM)

    def row(self, name):
        return next(row for row in self.seen.combatants if row.name == name)

    async def elsewhere(self, action):
        """A move of the GM's on the web page, which the bot is told of without waiting for its watcher."""
        self.here.perform(action)
        await self.bot.publisher.refresh(self.channel.id)

    def rows_in(self, table):
        return self.db.one(f"SELECT count(*) FROM {table}")

    def requests(self, since=0):
        """All that the bot has sent to this channel."""
        path = f"/channels/{self.channel.id}/"
        return [each for each in self.env.http_requests[since:] if each.path.startswith(path)]

    async def until(self, holds):
        for _ in range(500):
            if holds():
                return
            await asyncio.sleep(0.02)
        raise AssertionError("It never came to that.")
