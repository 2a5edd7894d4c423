"""The `policycheck` command: find the subcommand, and turn whatever stops it into an exit code."""

import gc
import io
import os
import sys

from policycheck.engine.commands.group import run_command
from policycheck.engine.commands.output.text import render_faults
from policycheck.engine.model.errors import PolicycheckError, PolicyError
from policycheck.engine.model.wording import printable

CANNOT_BE_DONE = 2
INTERRUPTED = 130


def main() -> int:
    gc.set_threshold(200_000, 20, 100)  # manifests and rules are many small values without cycles
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # it was closed, so only the exit code is wanted
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        return _run_or_complain()
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError:
        return CANNOT_BE_DONE  # not even the complaint could be written
    finally:
        _drop_unwritable_output()


def _run_or_complain() -> int:
    try:
        code = run_command()
        gc.freeze()  # spares the exit a last collection
        sys.stdout.flush()
    except BrokenPipeError:
        return CANNOT_BE_DONE  # the reader has left
    except PolicyError as error:
        sys.stderr.write(render_faults(error.faults))
        return CANNOT_BE_DONE
    except PolicycheckError as error:
        return _complain(str(error))
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        return _complain(f"{where}{error.strerror or error}")
    except MemoryError:
        return _complain("memory ran out; check fewer files at once, or try --jobs 1")
    except Exception as error:
        if os.environ.get("POLICYCHECK_DEBUG"):
            raise
        return _complain(f"internal error: {error!r}; POLICYCHECK_DEBUG=1 shows where")
    return code


def _drop_unwritable_output() -> None:
    """Otherwise Python tries again at exit, complains, and changes the exit code to 120."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _complain(message: str) -> int:
    first, *rest = map(printable, message.split("\n"))
    print(f"policycheck: {first}", *rest, sep="\n", file=sys.stderr)
    return CANNOT_BE_DONE


if __name__ == "__main__":
    sys.exit(main())
