"""The Chromium inside a PyQt wheel, as a window that obeys lines of JSON. It runs in that wheel's venv."""

import json
import sys
from importlib import import_module

QT = sys.argv[1]
web = import_module(f"{QT}.QtWebEngineWidgets")
core = import_module(f"{QT}.QtCore")
app = import_module(f"{QT}.QtWidgets").QApplication(["window"])
view = web.QWebEngineView()
view.show()


def answer(value: object = None) -> None:
    print(json.dumps(value), flush=True)


def obey() -> None:
    order, *given = json.loads(sys.stdin.readline() or '["quit"]')
    if order == "open":
        view.resize(*given[1:])
        view.load(core.QUrl(given[0]))
        answer()
    elif order == "run":
        view.page().runJavaScript(given[0], answer)
    elif order == "screenshot":
        answer(view.grab().save(given[0]))
    else:
        app.quit()


orders = core.QSocketNotifier(sys.stdin.fileno(), core.QSocketNotifier.Type.Read)
orders.activated.connect(obey)
app.exec()
