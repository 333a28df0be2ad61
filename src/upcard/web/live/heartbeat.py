"""Pings go unread while a move waits for the disk, and a page that hears nothing hangs up."""

import asyncio

from upcard.web.live.screens import NOTHING, Screen

SECONDS = 0.5


class Heartbeat:
    """One timer for all the screens that wait, since nearly every move is over long before it is due."""

    def __init__(self) -> None:
        self._waiting: dict[Screen, bool] = {}
        """For each, whether it was already waiting at the last beat."""
        self._running = False

    def start(self, screen: Screen) -> None:
        self._waiting[screen] = False
        if not self._running:
            self._wait()

    def stop(self, screen: Screen) -> None:
        del self._waiting[screen]

    def _wait(self) -> None:
        self._running = bool(self._waiting)
        if self._running:
            asyncio.get_running_loop().call_later(SECONDS, self._beat)

    def _beat(self) -> None:
        for screen, overdue in self._waiting.items():
            if overdue:
                screen.send(NOTHING)
        self._waiting = dict.fromkeys(self._waiting, True)
        self._wait()
