"""Keeping each channel's message, and each user's private one, up to date."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from functools import partial
from io import BytesIO
from typing import Any
from weakref import WeakValueDictionary

import discord

from upcard.bot import sending
from upcard.bot.answering import TROUBLE, is_private
from upcard.bot.drafts import Draft, draft
from upcard.bot.replies import own_view
from upcard.bot.showing.message import Message
from upcard.bot.showing.picture import png
from upcard.bot.store import Store
from upcard.errors import Forbidden, Unknown
from upcard.play import Database, StoreError, channels
from upcard.play.channels import Channel

RETRY = 15
"""Seconds. Each further failure doubles it, up to an hour."""
PRIVATE_SECONDS = 14 * 60
"""Discord lets a private message be changed for 15 minutes."""
_NO_CHANNEL = 10003
# The message is gone, has had all the edits that its age allows, or is in an archived thread.
_NEEDS_A_NEW_ONE = (10008, 30046, 50083)


@dataclass
class Private:
    interaction: discord.Interaction
    message: Message

    @property
    def user(self) -> int:
        return self.interaction.user.id

    @property
    def origin(self) -> int:
        """The id of the interaction that made the message, which later presses in it change."""
        pressed = self.interaction.message
        if pressed and pressed.interaction_metadata and is_private(self.interaction):
            return pressed.interaction_metadata.id
        return self.interaction.id

    @property
    def is_open(self) -> bool:
        return (discord.utils.utcnow() - self.interaction.created_at).total_seconds() < PRIVATE_SECONDS

    async def change_to(self, message: Message) -> None:
        self.message = message
        with suppress(*TROUBLE):  # they may have dismissed it, and its buttons are checked anyway
            await self.interaction.edit_original_response(**sending.parts(message))


class Publisher:
    def __init__(self, client: discord.Client, store: Store) -> None:
        self._client, self._store = client, store
        self.tables: dict[int, int] = {}
        """The channel of each table that has one."""
        self._shown: dict[int, Channel] = {}
        """By id, since the store forgets a channel's message when another front end deletes its table."""
        self._private: dict[int, dict[int, Private]] = {}
        """By channel, and then by the interaction that made the message."""
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._unasked = asyncio.Semaphore()  # so that a press never queues behind a thousand tables
        self._painter = ThreadPoolExecutor(1, "pictures")
        self._retries: dict[int, tuple[int, asyncio.TimerHandle]] = {}
        self._tasks: set[asyncio.Task[Any]] = set()

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        for _, timer in self._retries.values():
            timer.cancel()
        self._painter.shutdown()

    def refresh_soon(self, channel: int) -> None:
        self._tasks.add(task := asyncio.create_task(self.refresh(channel, asked=False)))
        task.add_done_callback(self._tasks.discard)

    async def refresh(self, channel: int, *, anew: bool = False, asked: bool = True) -> str | None:
        """Show the table as it now stands, `anew` at the channel's end. It gives any trouble in words.

        Changes that come while Discord is busy with an earlier one are shown together.
        """
        async with self._locks.setdefault(channel, asyncio.Lock()):
            private = [it for it in self._private.get(channel, {}).values() if it.is_open]
            now = int(discord.utils.utcnow().timestamp())
            try:
                async with nullcontext() if asked else self._unasked:
                    found, views = await self._store.run(
                        channel, partial(_drafts, channel, {it.user for it in private}, now)
                    )
                await asyncio.gather(*(self._update(it, views[it.user]) for it in private))
                self.tables[found.channel.table_id] = channel
                await self._show(found, anew)
            except Unknown as gone:  # the channel has gone, or its table has
                self.tables = {table: id for table, id in self.tables.items() if id != channel}
                self._private.pop(channel, None)
                await asyncio.gather(*(it.change_to(Message(note=str(gone))) for it in private))
                if shown := self._shown.pop(channel, None):
                    await self.take_down(shown)
            except discord.Forbidden:
                return "Upcard may not post here. In a private or locked thread, add it or unlock the thread."
            except (*TROUBLE, StoreError) as error:
                self._retry(channel, error)
                return "The table's message could not be brought up to date. Upcard will try again by itself."
            if retry := self._retries.pop(channel, None):
                retry[1].cancel()
            return None

    async def keep(self, interaction: discord.Interaction, message: Message) -> None:
        """Keep this private answer up to date. A new message takes the place of the user's others."""
        kept, new = self._private.setdefault(interaction.channel_id or 0, {}), Private(interaction, message)
        kept[new.origin] = new
        if is_private(interaction):
            return
        others = [at for at, it in kept.items() if it.user == new.user and it.is_open and it is not new]
        for old in [kept.pop(at) for at in others]:
            with suppress(*TROUBLE):
                await old.interaction.delete_original_response()

    def drop_closed(self) -> None:
        """Forget the private messages that can no longer be changed."""
        still = {id: {at: it for at, it in own.items() if it.is_open} for id, own in self._private.items()}
        self._private = {id: own for id, own in still.items() if own}

    async def take_down(self, channel: Channel) -> None:
        if message := channel.posted.message:
            with suppress(*TROUBLE):
                await self._client.get_partial_messageable(channel.id).get_partial_message(message).delete()

    async def _show(self, it: Draft, anew: bool) -> None:
        posted, was = it.posted, it.channel.posted
        if anew or it.pings or not was.message or (it.is_new and not await self._edit(it, was.message)):
            posted = replace(posted, message=await self._post(it))
        note = partial(channels.note_posted, channel=it.channel, posted=posted)
        if posted != was and not await self._store.run(it.channel.id, note):
            await self.take_down(replace(it.channel, posted=posted))  # the table left while this was posted
        self._shown[it.channel.id] = replace(it.channel, posted=posted)
        if posted.message != was.message:
            await self.take_down(it.channel)

    async def _edit(self, it: Draft, id: int) -> bool:
        parts = sending.parts(it.message)
        if it.has_new_picture:
            parts["attachments"] = await self._picture(it)
        try:
            await self._client.get_partial_messageable(it.channel.id).get_partial_message(id).edit(**parts)
        except discord.HTTPException as error:
            if error.code in (*_NEEDS_A_NEW_ONE, _NO_CHANNEL):
                return False
            raise
        return True

    async def _post(self, it: Draft) -> int:
        """An edit pings nobody, so a call is a new message too."""
        users = [discord.Object(user) for user in sorted(it.pings)]
        parts = sending.parts(it.message)
        parts["allowed_mentions"].users = users or False
        try:
            place = self._client.get_partial_messageable(it.channel.id)
            message: discord.Message = await place.send(**parts, files=await self._picture(it))
        except discord.NotFound as error:
            if error.code != _NO_CHANNEL:
                raise
            await self._store.run(it.channel.id, lambda db: channels.close(db, it.channel.id))
            raise Unknown("That channel has been deleted.") from error
        return message.id

    async def _picture(self, it: Draft) -> list[discord.File]:
        if not it.picture:
            return []
        data = await asyncio.get_running_loop().run_in_executor(self._painter, png, it.picture)
        return [discord.File(BytesIO(data), "cards.png", description="The cards, as the text lists them.")]

    async def _update(self, private: Private, view: Message) -> None:
        latest = self._private.get(private.interaction.channel_id or 0, {}).get(private.origin)
        if latest is private and view != private.message:
            await private.change_to(view)

    def _retry(self, channel: int, error: Exception) -> None:
        wait, timer = self._retries.get(channel, (RETRY // 2, None))
        if timer:
            timer.cancel()
        wait = min(2 * wait + 1, 3600)
        self._retries[channel] = wait, asyncio.get_running_loop().call_later(wait, self.refresh_soon, channel)
        why = error if isinstance(error, StoreError) else getattr(error, "status", type(error).__name__)
        logging.getLogger(__name__).warning(
            "A table could not be shown (%s). Trying again in %d s.", why, wait
        )


def _drafts(channel: int, users: set[int], now: int, db: Database) -> tuple[Draft, dict[int, Message]]:
    here, views = channels.visit(db, channel, None), {}
    for user in users:
        try:
            views[user] = own_view(replace(here, user=user))
        except Forbidden as refusal:
            views[user] = Message(note=str(refusal))
    return draft(here, now), views
