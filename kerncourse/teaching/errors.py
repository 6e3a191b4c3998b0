"""Show a reader an error that the package raised on purpose, without the package's own frames."""

import dis
import traceback
from pathlib import Path
from types import TracebackType

from IPython.core.interactiveshell import InteractiveShell

PACKAGE = Path(__file__).parent.parent
# How the package refuses bad input, a matrix that is too large, and a false derivation.
REFUSALS = (ValueError, TypeError, MemoryError, AssertionError)


def shorten_errors(shell: InteractiveShell) -> None:
    """From now on a refusal shows the reader's own lines and the message. Bugs show in full."""
    shell.set_custom_exc(REFUSALS, _show)


def _show(
    shell: InteractiveShell,
    kind: type[Exception],
    error: Exception,
    trace: TracebackType,
    tb_offset: int | None = None,
) -> None:
    if not hasattr(error, "_render_traceback_") and _is_refusal(trace, shell):
        frames = zip(traceback.walk_tb(trace), traceback.extract_tb(trace), strict=True)
        lines = [
            f"In your line: {summary.line}"
            for (frame, _), summary in frames
            if frame.f_globals is shell.user_global_ns
        ]
        lines.append(f"{kind.__name__}: {error}")
        # IPython prints what this method returns in place of the traceback.
        error._render_traceback_ = lambda: lines  # type: ignore[attr-defined]
    shell.showtraceback((kind, error, trace), tb_offset=tb_offset)


def _is_refusal(trace: TracebackType, shell: InteractiveShell) -> bool:
    """Whether a `raise` statement made the error, in the package or in a library that it called."""
    files = [Path(frame.f_code.co_filename) for frame, _ in traceback.walk_tb(trace)]
    while trace.tb_next is not None:
        trace = trace.tb_next
    operation = dis.opname[trace.tb_frame.f_code.co_code[trace.tb_lasti]]
    return (
        operation == "RAISE_VARARGS"
        and trace.tb_frame.f_globals is not shell.user_global_ns
        and any(file.is_relative_to(PACKAGE) for file in files)
    )
