"""Telling an alarm or a Ctrl-C from a fault of the code that it interrupts."""

from __future__ import annotations

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType


@contextmanager
def raised_by_signals() -> Iterator[list[BaseException]]:
    """Gives a list, to which whatever a signal handler raises meanwhile is added."""
    raised: list[BaseException] = []
    # Handlers run only on the main thread, and can be set only there.
    numbers = signal.valid_signals() if threading.current_thread() is threading.main_thread() else set()
    handlers = {int(number): handler for number in numbers if callable(handler := signal.getsignal(number))}

    def recording(number: int, frame: FrameType | None) -> None:
        __tracebackhide__ = True
        try:
            handlers[number](number, frame)
        except BaseException as error:
            raised.append(error)
            raise

    try:
        for number in handlers:
            signal.signal(number, recording)
        yield raised
    finally:
        for number, handler in handlers.items():
            if signal.getsignal(number) is recording:
                signal.signal(number, handler)
