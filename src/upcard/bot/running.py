"""Running the bot until it is stopped."""

import asyncio
import signal
from collections.abc import Callable
from contextlib import suppress

import discord

from upcard.bot.answering import TROUBLE
from upcard.bot.client import Bot
from upcard.errors import Illegal


def run(bot: Bot, token: str, started: Callable[[str], None]) -> None:
    """`started` is given the invitation, once Discord has accepted the token."""
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(_run(bot, token, started))


async def _run(bot: Bot, token: str, started: Callable[[str], None]) -> None:
    if task := asyncio.current_task():
        with suppress(NotImplementedError):  # on Windows
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    async with bot:
        try:
            await bot.login(token)
            started(bot.invitation)
            await bot.connect()
        except (discord.LoginFailure, discord.ConnectionClosed):
            raise Illegal(
                "Discord does not accept the bot's token. To give another, add --new-token."
            ) from None
        except (*TROUBLE, discord.GatewayNotFound):
            raise Illegal(
                "Discord cannot be reached. Check the connection, and start the bot again."
            ) from None
