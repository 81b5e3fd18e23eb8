"""The `woffle` command: one job, and one line if it fails."""

import errno
import gc
import os
import signal
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from woffle.command import jobs
from woffle.command.arguments import parser
from woffle.command.terminal import complain

FAILED, INTERRUPTED, CLOSED_PIPE = 1, 130, 141  # the last two as a shell reports those signals
STOPS = [sign for sign in signal.Signals if sign.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]


def _drop_output() -> None:
    """Keep Python from trying again, as it exits, to write what could not be written."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _is_closed_pipe(error: OSError) -> bool:
    """Tell that the reader has gone, which Windows can report as an invalid argument."""
    if error.errno == errno.EINVAL and not error.filename:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


@contextmanager
def _stoppable() -> Iterator[None]:
    """Take `kill` or a hang-up as Ctrl-C, so that drafts are removed; `nohup` still holds."""
    caught = [sign for sign in STOPS if signal.getsignal(sign) == signal.SIG_DFL]

    def stop(*_: object) -> None:
        for sign in caught:  # a closing terminal hangs up twice
            signal.signal(sign, signal.SIG_IGN)
        raise KeyboardInterrupt

    try:
        for sign in caught:
            signal.signal(sign, stop)
        yield
    finally:
        for sign in caught:
            signal.signal(sign, signal.SIG_DFL)


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    """Look for cycles less often: a job makes millions of objects, and next to no cycles."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and give its exit status."""
    options = parser().parse_args(arguments)
    try:
        with _stoppable(), _seldom_collecting():
            status: int | None = getattr(jobs, options.job)(options)
            sys.stdout.flush()
    except KeyboardInterrupt:
        with suppress(OSError):  # the terminal may have gone
            complain("stopped; no file was left half-written")
        return INTERRUPTED
    except OSError as error:
        if _is_closed_pipe(error):
            _drop_output()
            return CLOSED_PIPE
        place = f"{error.filename or 'standard output'}: "
        complain(f"{place}{error.strerror}" if error.strerror else error)
        if error.errno and not error.filename:
            _drop_output()
    except MemoryError:
        complain("there is not enough memory; close other programs, or group a sample and assign")
    except (ValueError, ModuleNotFoundError) as error:
        complain(error)
    else:
        return status or 0
    return FAILED
