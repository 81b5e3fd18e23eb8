"""The `woffle` command: one job, and one line if it fails."""

import os
import signal
import sys
from collections.abc import Sequence

from woffle.command import jobs
from woffle.command.arguments import parser
from woffle.command.terminal import complain

FAILED, INTERRUPTED, CLOSED_PIPE = 1, 130, 141  # the last two as a shell reports those signals


def _drop_output() -> None:
    """Keep Python from trying again, as it exits, to write what could not be written."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and give its exit status."""
    options = parser().parse_args(arguments)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that drafts are removed
    try:
        getattr(jobs, options.job)(options)
        sys.stdout.flush()
    except KeyboardInterrupt:
        complain("stopped; no file was left half-written")
        return INTERRUPTED
    except BrokenPipeError:
        _drop_output()
        return CLOSED_PIPE
    except OSError as error:
        place = f"{error.filename or 'standard output'}: "
        complain(f"{place}{error.strerror}" if error.strerror else error)
        if error.errno and not error.filename:
            _drop_output()
    except MemoryError:
        complain("there is not enough memory; close other programs, or group a sample and assign")
    except (ValueError, ModuleNotFoundError) as error:
        complain(error)
    else:
        return 0
    return FAILED
