"""Pupils' Python runs here and nowhere else: in a Monty worker process, which has no files and no
network. Every name that the code does not define itself comes back here as a question."""

import atexit
import threading
from collections.abc import Mapping
from contextlib import ExitStack
from functools import cache

from pydantic_monty import (
    FunctionSnapshot,
    Monty,
    MontyComplete,
    MontyCrashedError,
    MontyError,
    MontyRuntimeError,
    MontySession,
    MontySyntaxError,
    NameLookupSnapshot,
    OSPolicy,
    ResourceLimits,
)

from controller.coding import complaints
from controller.coding.complaints import Complaint
from controller.coding.sandbox import WORKERS, BadCall, Function, NothingLeftToDo, Result
from controller.core.errors import RuleError
from controller.core.phrase import Phrase

# A mission's answer computes for under a millisecond. With these limits, 25 children who all run an
# endless loop at once are answered within two seconds.
_MOST_S = 0.2
_KILL_AFTER_S = 0.5  # more, if a worker does not stop by itself
_STARTS_WITHIN_S = 20.0  # a guess at how long antivirus may look at a new program
_MOST_BYTES = 4_000_000  # which also bounds what one call can hand to this process
_MOST_DEPTH = 100
_MOST_CALLS = 500
_MOST_PRINTED = 2000  # letters

_starting = threading.Lock()


def run(
    text: str,
    functions: Mapping[str, Function],
    *,
    then: str = "None",
    inputs: Mapping[str, object] | None = None,
    seed: int = 0,
) -> Result:
    """The value is that of the expression `then`, after the code. Any thread may call it.

    Raises RuleError if there is no sandbox to run it in.
    """
    if complaint := complaints.before_running(text):
        return Result(complaint=complaint)
    limits = ResourceLimits(
        max_feed_duration_secs=_MOST_S, max_memory=_MOST_BYTES, max_recursion_depth=_MOST_DEPTH
    )
    try:
        with _starting:
            pool = _pool()
    except (OSError, RuntimeError, MontyError) as error:  # a school may block unknown programs
        reason = Phrase(
            "Python cannot be started on this laptop ({reason}). Install floorbots again, or ask "
            "your IT department to allow its program monty.",
            reason=error,
        )
        raise RuleError(reason) from error
    policy = OSPolicy(sleep="zero", random_start={"seed": seed})
    with pool.checkout(limits=limits, os_policy=policy) as session:
        return _Run(text, functions).in_session(session, then, dict(inputs or {}))


@cache
def _pool() -> Monty:
    """It is tried once, so that a worker which cannot start is not blamed on a child's code."""
    pool = Monty(
        max_processes=WORKERS,
        request_timeout=_STARTS_WITHIN_S,
        feed_duration_limit_grace=_KILL_AFTER_S,
    )
    with ExitStack() as stack:
        with stack.enter_context(pool).checkout() as session:
            session.feed_run("None")
        atexit.register(stack.pop_all().close)
    return pool


class _Run:
    def __init__(self, text: str, functions: Mapping[str, Function]) -> None:
        self._text, self._functions = text, functions
        self._result = Result()
        self._line = 1
        """Of the last call."""

    def in_session(self, session: MontySession, then: str, inputs: dict[str, object]) -> Result:
        result = self._result
        try:
            self._follow(session, self._text, {})
            result.value = self._follow(session, then, inputs)
        except NothingLeftToDo:
            pass
        except BadCall as error:
            result.complaint = Complaint(self._line, error.say)
        except MontyError as error:
            result.complaint = self._complaint(error)
        if len(result.printed) > _MOST_PRINTED:
            line = complaints.likely_loop(self._text, self._line)
            result.printed = result.printed[:_MOST_PRINTED]
            result.complaint = Complaint(line, complaints.TOO_MUCH_PRINTED)
        return result

    def _follow(self, session: MontySession, code: str, inputs: dict[str, object]) -> object:
        step = session.feed_start(code, inputs=inputs, print_callback=self._print)
        for _ in range(_MOST_CALLS):
            if isinstance(step, MontyComplete):
                return step.output
            self._line = self._text.encode()[: step.position.start].count(b"\n") + 1
            if isinstance(step, NameLookupSnapshot):
                raise self._unknown(step.variable_name)
            if not isinstance(step, FunctionSnapshot) or step.is_os_function:
                raise BadCall(complaints.OUTSIDE)
            if step.function_name not in self._functions:
                raise self._unknown(step.function_name)
            arguments = (*step.args, *step.kwargs.values())
            value = self._functions[step.function_name](self._line, arguments)
            step = step.resume({"return_value": value})
        raise BadCall(complaints.ENDLESS)

    def _unknown(self, name: str) -> BadCall:
        return BadCall(complaints.about_name(name, self._functions, self._text))

    def _print(self, _stream: str, text: str) -> None:
        self._result.printed += text[: _MOST_PRINTED + 1 - len(self._result.printed)]

    def _complaint(self, error: MontyError) -> Complaint:
        line = complaints.likely_loop(self._text, self._line)
        if not isinstance(error, MontySyntaxError | MontyRuntimeError):  # its worker has died
            is_late = isinstance(error, MontyCrashedError) and error.timed_out
            return Complaint(line, complaints.ENDLESS if is_late else complaints.TOO_MUCH_MEMORY)
        if frames := error.traceback():
            line = min(frames[-1].line, self._text.count("\n") + 1)
        if isinstance(error, MontySyntaxError):
            return complaints.about_syntax(str(error), line, self._text)
        return Complaint(line, complaints.about_exception(error.exception()))
