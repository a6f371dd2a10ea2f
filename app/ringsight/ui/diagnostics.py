"""The rotating diagnostic log, and what becomes of an exception that nothing caught."""

import faulthandler
import logging
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QMessageLogContext, QTimer, QtMsgType, qInstallMessageHandler

from ringsight import __version__
from ringsight.paths import home
from ringsight.ui.dialogs import show_error
from ringsight.ui.tasks import describe_failure

LOG_BYTES = 2_000_000
OLD_LOGS = 5
_log = logging.getLogger(__name__)


def log_path() -> Path:
    return home() / "diagnostics" / "ringsight.log"


@contextmanager
def diagnostics() -> Iterator[None]:
    """A fault in the window is logged and shown, and the line goes on."""
    log_path().parent.mkdir(parents=True, exist_ok=True)
    handler = RotatingFileHandler(
        log_path(), "a", LOG_BYTES, OLD_LOGS, encoding="utf-8", errors="backslashreplace"
    )
    handler.setFormatter(
        logging.Formatter("%(asctime)s %(levelname)s [%(threadName)s] %(name)s: %(message)s")
    )
    logging.getLogger().addHandler(handler)
    logging.getLogger("ringsight").setLevel(logging.INFO)
    hooks = sys.excepthook, threading.excepthook
    sys.excepthook, threading.excepthook = _uncaught, _uncaught_in_thread
    qt_handler = qInstallMessageHandler(_qt_message)
    _log.info("Ringsight %s opens, on Python %s", __version__, sys.version.split()[0])
    try:
        with log_path().with_name("crashes.log").open("a") as crashes:
            faulthandler.enable(crashes)
            try:
                yield
            finally:
                faulthandler.disable()
    finally:
        _log.info("Ringsight closes")
        qInstallMessageHandler(qt_handler)
        sys.excepthook, threading.excepthook = hooks
        logging.getLogger().removeHandler(handler)
        handler.close()


def _uncaught(kind: type[BaseException], error: BaseException, _: TracebackType | None) -> None:
    text = describe_failure(error)
    if threading.current_thread() is threading.main_thread():
        # Later, since this may be in the middle of painting.
        QTimer.singleShot(0, lambda: show_error(None, text))


def _uncaught_in_thread(failure: threading.ExceptHookArgs) -> None:
    _log.error("A thread ended with an exception", exc_info=failure.exc_value)


def _qt_message(kind: QtMsgType, _: QMessageLogContext, text: str) -> None:
    quiet = kind in (QtMsgType.QtDebugMsg, QtMsgType.QtInfoMsg)
    _log.log(logging.DEBUG if quiet else logging.WARNING, "Qt: %s", text)
