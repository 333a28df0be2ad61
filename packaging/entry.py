"""Where a download's programs start."""

import ctypes
import multiprocessing
import os
import subprocess
import sys

DETACHED = "UPCARD_DETACHED"


def keep_our_libraries_to_ourselves() -> None:
    """PyInstaller points the system at our libraries, and a browser that we open may choke on them."""
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # so that our own workers find them afresh
    if sys.platform == "win32":
        os.add_dll_directory(sys._MEIPASS)
        ctypes.windll.kernel32.SetDllDirectoryW(None)
    elif sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if theirs := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = theirs


def double_clicked() -> bool:
    if sys.platform == "win32":
        return os.path.basename(sys.executable).lower() != "upcard.exe"
    return not (sys.stderr and sys.stderr.isatty())


def main() -> None:
    keep_our_libraries_to_ourselves()
    multiprocessing.freeze_support()
    if sys.argv[1:] or not double_clicked():
        from upcard import cli

        cli.main()
    elif sys.platform == "darwin" and not os.environ.pop(DETACHED, None):
        # macOS starts no second copy of an app that is still running, so a second click would do nothing.
        subprocess.Popen([sys.executable], env=os.environ | {DETACHED: "1"}, start_new_session=True)
    else:
        from upcard.cli import desktop

        desktop.main()


main()
