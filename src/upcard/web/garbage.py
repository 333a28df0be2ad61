"""When the server collects garbage.

Python waits until many more objects have been made than freed. A move frees as many as it makes, so by then
every table's objects are new, and looking through them all stops a busy host for half a second.
"""

import gc
import sys

GROWTH = 1.5
"""Old garbage, such as closed sockets, is looked for once memory has grown by this much."""
TICKS_TO_A_CHECK = 100


class Collector:
    def __init__(self) -> None:
        gc.disable()
        self._blocks = sys.getallocatedblocks()

    def tick(self, count: int) -> None:
        """Call this ten times a second, while what is new is still little."""
        gc.collect(0)
        if count % TICKS_TO_A_CHECK == 0 and sys.getallocatedblocks() > GROWTH * self._blocks:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
