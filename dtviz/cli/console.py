"""Standard output carries results; standard error notices, progress and the one error message."""

import logging
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from threading import Timer

import click

from dtviz.errors import DtvizError
from dtviz.progress import notices, progress

_MISTAKE = 2
_INTERRUPTED = 130
_QUIET_SECONDS = 1.0
_CLEAR_LINE = "\r\x1b[K"


class _Console(logging.Handler):
    """Progress is one line, rewritten in place, on a terminal only, once a job proves long."""

    def __init__(self) -> None:
        super().__init__()
        self._status, self._long, self._showing = "", False, False
        self.said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        self.clear()
        if record.name != progress.name:
            if (message := record.getMessage()) not in self.said:  # once, not once per variant
                click.echo(message, err=True)
                self.said.add(message)
            return
        self._status = record.getMessage()
        if self._long:
            click.echo(self._status, err=True, nl=False)
            self._showing = True

    def show_progress(self) -> None:
        self._long = True
        progress.info(self._status)

    def clear(self) -> None:
        self._status = ""
        if self._showing:
            click.echo(_CLEAR_LINE, err=True, nl=False)
            self._showing = False


_console = _Console()


@contextmanager
def console() -> Iterator[None]:
    notices.addHandler(_console)
    progress.setLevel(logging.INFO)
    patience = Timer(_QUIET_SECONDS, _console.show_progress)
    if sys.stderr.isatty():
        patience.start()
    try:
        yield
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except (DtvizError, click.ClickException) as error:
        message = error.format_message() if isinstance(error, click.ClickException) else error
        notices.error("Error: %s", message)
        sys.exit(_MISTAKE)
    except (KeyboardInterrupt, click.Abort):
        notices.error("Interrupted. Earlier files are unchanged.")
        sys.exit(_INTERRUPTED)
    finally:
        patience.cancel()
        _console.clear()
        _console.said.clear()
        notices.removeHandler(_console)
        progress.setLevel(logging.NOTSET)


def write_out(pieces: Iterable[str]) -> None:
    """UTF-8, whatever the locale, and ending in a line break."""
    _console.clear()
    try:
        for piece in pieces:
            sys.stdout.buffer.write((piece if piece.endswith("\n") else piece + "\n").encode())
        sys.stdout.buffer.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exit would try again
        if not isinstance(error, BrokenPipeError):  # a reader such as `head` has had enough
            raise DtvizError(f"Cannot write to standard output: {error.strerror}.") from error
