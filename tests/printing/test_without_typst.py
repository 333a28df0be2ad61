import subprocess
import sys

SCRIPT = """
import sys
sys.modules["typst"] = None  # as if it were not installed
from upcard.cli import main
import upcard.web.app
for command in (["deal", "Ogre"], ["odds", "+1", "+2"], ["monster", "Ogre"], ["print", "deck"]):
    main(command)
"""


def test_all_but_printing_works_without_typst_and_printing_says_why_not(tmp_path):
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, encoding="utf-8", cwd=tmp_path)
    assert "Greatclub" in done.stdout
    assert done.stderr.startswith("Printing needs Typst, which is not installed")
    assert not list(tmp_path.glob("*.pdf"))
