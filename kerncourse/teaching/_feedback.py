"""The words with which a check cell reports a wrong answer."""

import ast
import inspect
import linecache
import re
import textwrap
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType
from typing import TypeGuard

import numpy as np

LABEL_WIDTH = 12  # the longest label, "difference", and two spaces
LINE_WIDTH = 72  # what is left of a notebook's line beside the label
LONGEST_VALUE = 500  # characters; the rest of a longer value is cut off
LARGEST_ARRAY = 25  # entries; of a larger array only the corners are shown
SEEN_AT_A_GLANCE = 4  # entries; among so few, a difference need not be pointed out
NUMPY_SCALAR = re.compile(r"np\.(?:u?int\d+|float\d+|complex\d+|str_)\(('[^']*'|[^()]*)\)")


@dataclass
class Call:
    """A student's answer and, if that is a function, its latest call."""

    answer: object
    arguments: list[tuple[str, object]] | None = None  # each with its keyword, or with ""
    returned: bool = False
    result: object = None


class Mismatch(AssertionError):
    """What `expect` raises."""

    def __init__(self, hint: str, found: object, expected: object) -> None:
        super().__init__(hint)
        self.found = found
        self.expected = expected


def explain(error: Exception, call: Call, test: Callable[..., object]) -> str:
    """The hint or the error, and below it a row for each thing that helps to find the fault."""
    frames = list(traceback.walk_tb(error.__traceback__))
    students = [(frame, line) for frame, line in frames if _is_students(frame, call, test)]
    reason = _without_numpy_types(str(error).strip())
    if students or not isinstance(error, AssertionError):
        reason = f"{type(error).__name__}: {reason}".removesuffix(": ")

    rows = [("last call", _written_call(call))]
    if students:
        frame, line = students[-1]
        rows.append(("your line", linecache.getline(frame.f_code.co_filename, line).strip()))
    elif isinstance(error, Mismatch):
        if error.found is not call.result:
            frame, line = frames[-2]  # the last frame is that of `expect` itself
            rows.append(("tested", _first_argument(frame, line)))
        rows.append(("expected", _shown(error.expected)))
        rows.append(("yours", _shown(error.found)))
        rows.append(("difference", _largest_difference(error.found, error.expected)))
    elif call.returned:
        rows.append(("returned", _shown(call.result)))
    lines = [_hanging(f"  {label:{LABEL_WIDTH}}", text) for label, text in rows if text]
    return "\n".join([reason or "a result differs from the expected one", *lines])


def _hanging(label: str, text: str) -> str:
    """The text beside its label, with further lines indented as far as the first."""
    return label + textwrap.indent(text, " " * len(label)).lstrip()


def _without_numpy_types(text: str) -> str:
    """[0.5, True] for [np.float64(0.5), np.True_], however deep they lie."""
    return re.sub(r"np\.(True|False)_", r"\1", NUMPY_SCALAR.sub(r"\1", text))


def _is_students(frame: FrameType, call: Call, test: Callable[..., object]) -> bool:
    """In the notebook of the answer, and not in the test or a function defined inside it."""
    in_test = f"{frame.f_code.co_qualname}.".startswith(f"{test.__qualname__}.")
    return frame.f_globals is getattr(call.answer, "__globals__", None) and not in_test


def _written_call(call: Call) -> str:
    """Such as `f(x=1, y=2)`, or a line for each long argument. Empty if there was no call."""
    if not inspect.isfunction(call.answer) or call.arguments is None:
        return ""
    parameters = iter(inspect.signature(call.answer).parameters)
    values = [(key or next(parameters, "…"), _shown(value)) for key, value in call.arguments]
    listed = ", ".join(f"{name}={text}" for name, text in values)
    on_one_line = f"{call.answer.__name__}({listed})"
    if len(on_one_line) <= LINE_WIDTH and "\n" not in on_one_line:
        return on_one_line
    lines = [_hanging(f"{name} = ", text) for name, text in values]
    return "\n".join([f"{call.answer.__name__}, with", *lines])


def _first_argument(frame: FrameType, line: int) -> str:
    """What the check passed to `expect` in this line, as it is written there."""
    source = "".join(linecache.getlines(frame.f_code.co_filename))
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and node.lineno == line and node.args:
            return ast.unparse(node.args[0])
    return ""


def _largest_difference(found: object, expected: object) -> str:
    """Of a large array only the corners show, and the fault may be elsewhere."""
    if not (_is_real_array(found) and _is_real_array(expected)):
        return ""
    if found.shape != expected.shape:
        return f"your shape is {found.shape}, not {expected.shape}"
    if found.size <= SEEN_AT_A_GLANCE:
        return ""
    at = np.unravel_index(np.argmax(np.abs(found.astype(float) - expected)), found.shape)
    return f"largest at {list(map(int, at))}: {found[at]:.8g}, not {expected[at]:.8g}"


def _is_real_array(value: object) -> TypeGuard[np.ndarray]:
    return isinstance(value, np.ndarray) and value.dtype.kind in "iuf"


def _shown(value: object) -> str:
    if isinstance(value, np.ndarray):
        text = np.array2string(
            value, LINE_WIDTH - 2, precision=6, separator=", ", threshold=LARGEST_ARRAY, edgeitems=2
        )
        return f"{text}, of shape {value.shape}" if value.size > LARGEST_ARRAY else text
    if isinstance(value, float | np.floating):
        return f"{value:.10g}"
    if inspect.isfunction(value):
        return f"<function {value.__name__}>"
    text = _without_numpy_types(repr(value))
    return text if len(text) <= LONGEST_VALUE else f"{text[:LONGEST_VALUE]} …"
