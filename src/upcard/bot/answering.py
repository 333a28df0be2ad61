"""Answering an interaction: in time, and privately."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress

import aiohttp
import discord

from upcard.bot import sending
from upcard.bot.showing.message import Message
from upcard.errors import Forbidden, UpcardError
from upcard.text.writing import listed

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
SOON = 1.5
"""Seconds. Discord waits for 3, so after this it is told that the answer will follow."""
TROUBLE = (discord.HTTPException, aiohttp.ClientError, OSError)


def require_permissions(interaction: discord.Interaction) -> None:
    needless = (
        "send_messages" if isinstance(interaction.channel, discord.Thread) else "send_messages_in_threads"
    )
    had = interaction.app_permissions
    names = {"read_messages": "View Channel", "send_messages_in_threads": "Send Messages in Threads"}
    lacking = [name for name, needed in PERMISSIONS if needed and name != needless and not getattr(had, name)]
    if lacking:
        said = listed(names.get(name) or name.replace("_", " ").title() for name in lacking)
        raise Forbidden(f"Upcard lacks {said} in this channel. Ask whoever manages the server to allow that.")


def is_private(interaction: discord.Interaction) -> bool:
    """Whether what was pressed is in a private message."""
    return bool(interaction.message and interaction.message.flags.ephemeral)


async def answer(
    interaction: discord.Interaction, work: Awaitable[Message | None]
) -> tuple[Message | None, bool]:
    """Send what the work gives, or its refusal. It gives what was sent, and whether the work was done."""
    working = asyncio.ensure_future(work)
    if not (await asyncio.wait([working], timeout=SOON))[0]:
        with suppress(*TROUBLE):
            await interaction.response.defer(ephemeral=True, thinking=not is_private(interaction))
    try:
        message, done = await working, True
    except UpcardError as refusal:
        message, done = Message(note=str(refusal)), False
    except Exception:
        await tell(interaction, "Something went wrong in Upcard. Look whether that counted, and try again.")
        raise
    try:
        await _send(interaction, message)
    except TROUBLE:  # the move stands all the same, and the channel must still be shown it
        return None, done
    return message, done


async def tell(interaction: discord.Interaction, note: str) -> None:
    """In a private message of its own."""
    send = interaction.followup.send if interaction.response.is_done() else interaction.response.send_message
    with suppress(*TROUBLE):
        await send(**sending.parts(Message(note=note)), ephemeral=True)


async def _send(interaction: discord.Interaction, message: Message | None) -> None:
    response = interaction.response
    if not message:
        await (interaction.delete_original_response() if response.is_done() else response.defer())
    elif response.is_done():
        await interaction.edit_original_response(**sending.parts(message), attachments=sending.files(message))
    elif is_private(interaction):
        await response.edit_message(**sending.parts(message))
    else:
        await response.send_message(**sending.parts(message), files=sending.files(message), ephemeral=True)
