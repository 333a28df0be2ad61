"""The slash commands. Each hands its work to the store's thread."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, describe

from upcard.bot import answering, dealing, joining, keeping, lines
from upcard.bot.showing.message import OPTION, OPTIONS, Message
from upcard.bot.showing.text import cut, size
from upcard.cards.ways import WayName
from upcard.errors import Unreadable, UpcardError
from upcard.play import Database, channels
from upcard.play.channels import Caller
from upcard.roster.files import check_size
from upcard.rules.lineup.make_room import RoomChoice
from upcard.text.cleaning import fold

if TYPE_CHECKING:
    from upcard.bot.client import Bot

Asked: TypeAlias = "discord.Interaction[Bot]"
Text = Range[str, 1, 1000]
_FOES = "Such as “6 goblins, Ogre, Wolf hidden”, or the name of a saved encounter"
_ROOM = "What to do if the deck has too few cards"
_reading_sheets = asyncio.Semaphore(2)


@app_commands.command(description="Take a seat at this channel's table")
@describe(hero="A name and bonus, such as “Aria +3 hp 27”, or a hero of the party", sheet="A character sheet")
async def join(asked: Asked, hero: Text | None = None, sheet: discord.Attachment | None = None) -> None:
    bot, id = asked.client, str(asked.id)
    if sheet:
        await bot.answer(asked, _join_with(asked, sheet, hero or ""))
    elif hero:
        await bot.play(asked, lambda db, caller: joining.typed(db, caller, id, hero))
    else:
        await bot.play(asked, joining.choice)


async def _join_with(asked: Asked, sheet: discord.Attachment, typed: str) -> Message:
    answering.require_permissions(asked)
    check_size(sheet.filename, sheet.size)
    async with _reading_sheets:
        try:
            data = await sheet.read()
        except answering.TROUBLE as error:
            raise Unreadable("Discord did not hand over that file. Try again.") from error
        read = await asyncio.to_thread(joining.read_sheet, data, sheet.filename, typed)
    return await asked.client.work(asked, lambda db, caller: joining.join(db, caller, str(asked.id), *read))


@app_commands.command(description="Start a fight. Whoever first deals in a channel is its GM")
@describe(foes=_FOES, way="How a round is played. The table remembers it", room=_ROOM)
async def deal(
    asked: Asked, foes: Text | None = None, way: WayName | None = None, room: RoomChoice | None = None
) -> None:
    id = str(asked.id)
    await asked.client.play(
        asked, lambda db, caller: dealing.deal(db, caller, id, foes or "", way, room), anew=True
    )


@app_commands.command(description="For the GM: bring more into the fight, or prepare them for the next")
@describe(foes=_FOES, room=_ROOM)
async def add(asked: Asked, foes: Text, room: RoomChoice | None = None) -> None:
    await asked.client.play(asked, lambda db, caller: dealing.add(db, caller, str(asked.id), foes, room))


@app_commands.command(description="Damage, healing, an effect or a spell")
@describe(line="Names, then what happens: “ogre 12 fire”, “aria +7”, “gobs prone”")
async def do(asked: Asked, line: Text) -> None:
    await asked.client.play(asked, lambda db, caller: lines.do(db, caller, str(asked.id), line))


@app_commands.command(description="Show the table again, at the end of the channel")
async def table(asked: Asked) -> None:
    def look(db: Database, caller: Caller) -> Message:
        channels.visit(db, caller.channel, caller.user)
        return Message(note="Here is the table.")

    await asked.client.play(asked, look, anew=True)


upcard = app_commands.Group(name="upcard", description="Look after this channel's table")


@upcard.command(description="Play one of your own tables in this channel")
@describe(name="The table's name")
async def bring(asked: Asked, name: Text) -> None:
    async def bringing() -> Message:
        answering.require_permissions(asked)
        if left := await asked.client.work(asked, lambda db, caller: channels.bring(db, caller, name)):
            await asked.client.publisher.take_down(left)
            asked.client.publisher.refresh_soon(left.id)
        return Message(note="The table is here now, and you are its GM. New players use /join.")

    await asked.client.answer(asked, bringing())


@upcard.command(description="For the GM: play live, or by post with a ping for each turn")
@describe(play="By post, each turn pings its player", nudge="The hours after which a turn gets one more ping")
async def pace(
    asked: Asked, play: Literal["live", "by post"], nudge: Range[int, 0, channels.LONGEST_NUDGE] = 0
) -> None:
    await asked.client.play(
        asked, lambda db, caller: keeping.pace(db, caller, by_post=play != "live", hours=nudge)
    )


@upcard.command(description="For the GM: run this table from the web page")
async def screen(asked: Asked) -> None:
    await asked.client.play(asked, lambda db, caller: keeping.screen(db, caller, asked.client.address))


@upcard.command(description="For the GM: this table as a file")
async def export(asked: Asked) -> None:
    await asked.client.play(asked, keeping.export)


@upcard.command(description="For the GM: take a combatant away")
@describe(name="Their name", player="Leave the hero, and take away only their player's seat")
async def remove(asked: Asked, name: Text, player: bool = False) -> None:
    await asked.client.play(
        asked, lambda db, caller: keeping.remove(db, caller, str(asked.id), name, player=player)
    )


@upcard.command(description="Give up your seat at this table")
async def leave(asked: Asked) -> None:
    await asked.client.answer(asked, asked.client.work(asked, keeping.leave))


@upcard.command(description="For the GM: take the table out of this channel")
@describe(delete="Delete the table too")
async def close(asked: Asked, delete: bool = False) -> None:
    bot, manages = asked.client, asked.permissions.manage_channels

    async def closing() -> Message:
        left, note = await bot.work(asked, partial(keeping.close, delete=delete, manages=manages))
        await bot.publisher.take_down(left)
        return Message(note=note)

    await bot.answer(asked, closing())


@upcard.command(description="Have Upcard erase your id, and all that you keep with it")
async def forget(asked: Asked) -> None:
    await asked.client.answer(asked, asked.client.work(asked, keeping.ask_to_forget))


@join.autocomplete("hero")
async def _heroes(asked: Asked, typed: str) -> list[Choice[str]]:
    def free(db: Database, caller: Caller) -> list[str]:
        names = [one.shown for one in joining.party(db, caller, free=True) if fold(typed) in fold(one.shown)]
        return [*dict.fromkeys(filter(None, [typed.strip(), *names]))]

    return await _choices(asked, free)


@deal.autocomplete("foes")
@add.autocomplete("foes")
async def _foes(asked: Asked, typed: str) -> list[Choice[str]]:
    return await _choices(asked, lambda db, caller: dealing.suggestions(db, caller, typed))


@bring.autocomplete("name")
async def _tables(asked: Asked, typed: str) -> list[Choice[str]]:
    return await _choices(asked, lambda db, caller: keeping.own_tables(db, caller, typed))


@do.autocomplete("line")
async def _meaning(asked: Asked, typed: str) -> list[Choice[str]]:
    if size(line := lines.bare(typed)) > OPTION - 5:  # a choice would cut it short
        return []
    try:
        said = await asked.client.work(asked, lambda db, caller: lines.meaning(db, caller, typed))
    except UpcardError as refusal:
        said = cut(f"{line} → {refusal}".strip(), OPTION)
    return [Choice(name=said, value=line or "→")]


async def _choices(asked: Asked, job: Callable[[Database, Caller], list[str]]) -> list[Choice[str]]:
    try:
        texts = await asked.client.work(asked, job)
    except UpcardError:
        return []
    return [Choice(name=text, value=text) for text in texts if size(text) <= OPTION][:OPTIONS]


ALL: list[app_commands.Command[Any, ..., Any] | app_commands.Group] = [join, deal, add, do, table, upcard]
