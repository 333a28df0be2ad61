"""A host's log, which holds no key, address or name."""

import logging
import traceback


class _Discreet(logging.Formatter):
    """Exceptions and other libraries may quote anything, so of those it gives only the kind and the place."""

    def format(self, record: logging.LogRecord) -> str:
        ours = record.name.startswith("upcard")
        message = record.getMessage() if ours else f"{record.name}, {record.filename}:{record.lineno}"
        lines = [f"{self.formatTime(record)} {record.levelname} {message}"]
        if record.exc_info and (error := record.exc_info[1]):
            frames = "".join(traceback.format_tb(error.__traceback__))
            lines.append(f"Traceback:\n{frames}{type(error).__name__}")
        return "\n".join(lines)


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet())
    logging.basicConfig(level=logging.ERROR, handlers=[handler], force=True)
    logging.getLogger("upcard").setLevel(logging.INFO)
