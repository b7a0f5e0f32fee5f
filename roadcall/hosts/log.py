"""The log of errors and their causes. Nothing that was heard or said is written to it."""

import logging
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

FILE_NAME = "roadcall.log"
LARGEST_BYTES = 200_000


class _Log(RotatingFileHandler):
    _last = ""

    def emit(self, record: logging.LogRecord) -> None:
        # Skip repeats: a lost device is retried every second or two, and its errors would fill the log.
        if (entry := f"{record.getMessage()} {record.exc_info and record.exc_info[1]!r}") != self._last:
            self._last = entry
            with suppress(OSError):
                Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
            super().emit(record)

    def handleError(self, record: logging.LogRecord) -> None:
        """Print nothing when the log cannot be written. The journal tells the family of a full disk."""


def keep_in(folder: Path) -> None:
    handler = _Log(folder / FILE_NAME, "a", LARGEST_BYTES, 1, "utf-8", delay=True, errors="replace")
    handler.setFormatter(logging.Formatter("%(asctime)s %(name)s: %(message)s"))
    for name in ("roadcall", "voice", "uvicorn"):
        logger = logging.getLogger(name)
        for old in [each for each in logger.handlers if isinstance(each, _Log)]:
            logger.removeHandler(old)
            old.close()
        logger.addHandler(handler)
