"""From a double click on a download to the GM's screen: python -m benchmarks.download [linux] [windows]

The Windows one runs under Wine. A download that is not in dist/ is built first.
"""

import statistics
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from tests.download.installed import PATIENCE, ROOT, SYSTEMS, built, run

STARTS = 5
TARGET_SECONDS = 2


def first_page(upcard):
    with httpx.Client(follow_redirects=True, trust_env=False, timeout=PATIENCE) as browser:
        began = time.perf_counter()
        upcard.double_click()
        assert "Who is at the table?" in browser.get(upcard.link()).text
        took = time.perf_counter() - began
    upcard.close()
    return took


for system in sys.argv[1:] or ["linux"]:
    if not built(SYSTEMS[system].download):
        run(sys.executable, ROOT / "packaging/build", system)
    with TemporaryDirectory() as scratch, closing(SYSTEMS[system](Path(scratch))) as upcard:
        upcard.install()
        first, *later = (first_page(upcard) for _ in range(1 + STARTS))
        upcard.uninstall()
    print(
        f"{system}: the first page comes {first:.2f} s after the first double click, and then in a median of "
        f"{statistics.median(later):.2f} s (slowest of {STARTS}: {max(later):.2f}; target {TARGET_SECONDS})"
    )
