"""The one wrapper that turns errors into a line and an exit code."""

import io
import os
import signal
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

import click

from rulse.errors import UserError


def run(command: click.Command, arguments: Sequence[str] | None = None) -> NoReturn:
    """Exit with 0, with 1 after a failure, 2 after wrong usage, 130 after Ctrl-C and 143 when terminated."""
    for stream, errors in ((sys.stdout, "strict"), (sys.stderr, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=errors)
    if threading.current_thread() is threading.main_thread():
        # Unwind, so that partial output is removed.
        signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        status = command.main(arguments, standalone_mode=False)
        sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.UsageError as error:
        hint = f" See '{error.ctx.command_path} --help'." if error.ctx else ""
        _fail(" ".join(error.format_message().split()) + hint, error.exit_code)
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except UserError as error:
        _fail(str(error))
    except (click.Abort, KeyboardInterrupt):
        _fail("Interrupted.", 130)
    except BrokenPipeError:
        _fail(None)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.")
    except MemoryError:
        _fail("Out of memory.")
    sys.exit(status if isinstance(status, int) else 0)


def _fail(message: str | None, status: int = 1) -> NoReturn:
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):  # or Python tries again at exit, and reports that too
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if message:
        click.echo(f"Error: {message}", err=True)
    sys.exit(status)
