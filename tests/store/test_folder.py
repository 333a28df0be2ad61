"""The Microsoft Store's Python, as its folders are described. No real one is used."""

import pytest

from upcard.store.folder import on_windows

STORE = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.12_3.12.2800.0_x64__qbz5n2kfra8p0"
OTHER = r"C:\Python312"
USUAL = "AppData/Local/upcard"
PRIVATE = "AppData/Local/Packages/PythonSoftwareFoundation.Python.3.11_qbz5n2kfra8p0/LocalCache/Local/upcard"


@pytest.mark.parametrize(
    ("python", "had", "uses"),
    [
        (OTHER, None, USUAL),
        (OTHER, USUAL, USUAL),
        (OTHER, PRIVATE, ".upcard"),
        (STORE, None, ".upcard"),
        (STORE, USUAL, ".upcard"),
        (STORE, PRIVATE, ".upcard"),
    ],
)
def test_the_data_is_found_and_kept_where_uninstalling_python_leaves_it(tmp_path, python, had, uses):
    files = ["upcard.db", "upcard.db-wal", "backups/one.db"] if had else []
    for name in files:
        (tmp_path / had / "backups").mkdir(parents=True, exist_ok=True)
        (tmp_path / had / name).write_text(name)
    folder = on_windows(tmp_path / USUAL, tmp_path, python)
    assert folder == tmp_path / uses
    assert [(folder / name).read_text() for name in files] == files


def test_once_it_has_moved_every_python_uses_it_and_nothing_is_copied_over_it(tmp_path):
    (usual := tmp_path / USUAL).mkdir(parents=True)
    (usual / "upcard.db").write_text("old")
    (on_windows(usual, tmp_path, STORE) / "upcard.db").write_text("new")
    for python in (STORE, OTHER):
        assert (on_windows(usual, tmp_path, python) / "upcard.db").read_text() == "new"
