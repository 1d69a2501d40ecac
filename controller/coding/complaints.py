"""What is wrong with a pupil's Python, in words for a ten-year-old."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

from controller.coding.source import LONGEST_LINE, MOST_LINES, statements
from controller.core.phrase import Phrase

_MODULES = ("random", "math")
_IMPORT = re.compile(r"(?:^|[;:])\s*(?:from\s+(\w+)|import\s+([\w ,.]+))")
_OWN_NAMES = re.compile(r"\b(?:def|for)\s+(\w+)|(\w+)\s*=")
_PYTHONS_NAMES = ("print", "range", "True", "False", "len")
_LONGEST_DETAIL = 120


class Complaint(NamedTuple):
    line: int
    """Counted from 1."""
    say: str
    """A Phrase, unless it has been read back from a file."""


ENDLESS = Phrase("This loop never ends. Check what should make it stop.")
TOO_MUCH_PRINTED = Phrase("This prints too much. Print less, or check that your loop ends.")
TOO_MUCH_MEMORY = Phrase("This makes something too big to remember. Use smaller numbers or lists.")
OUTSIDE = Phrase("Your code can steer the robot, but it cannot reach files or the internet.")


def before_running(text: str) -> Complaint | None:
    """The sandbox would refuse a module's use anyway, but an import is the line to take out."""
    for number, line in enumerate(text.split("\n"), start=1):
        if number > MOST_LINES:
            return Complaint(number, Phrase("Use at most {most} lines.", most=MOST_LINES))
        if len(line) > LONGEST_LINE:
            return Complaint(number, Phrase("This line is too long. Split it in two."))
    for number, line in enumerate(statements(text), start=1):
        for found in _IMPORT.finditer(line):
            modules = (it.split()[:1] for it in (found[1] or found[2]).split(","))
            if any(it and it[0] not in _MODULES for it in modules):
                say = Phrase("Only random and math can be imported here. Take this line out.")
                return Complaint(number, say)
    return None


def about_name(name: str, known: Iterable[str], text: str) -> Phrase:
    """It is not defined, or it is a call without its brackets."""
    if name in known:
        return Phrase("Put brackets after it, like this: {call}", call=f"{name}()")
    own = {it for found in _OWN_NAMES.findall(text) for it in found} - {name, ""}
    choices = {it.lower(): it for it in (*sorted(own), *_PYTHONS_NAMES, *known)}
    name = name[:_LONGEST_DETAIL]
    if close := get_close_matches(name.lower(), choices, n=1, cutoff=0.7):
        guess = choices[close[0]]
        return Phrase("I do not know {name}. Did you mean {guess}?", name=name, guess=guess)
    return Phrase("I do not know {name}. Check its spelling, or define it above.", name=name)


def about_syntax(message: str, line: int, text: str) -> Complaint:
    """`message` is the sandbox's own."""
    lines = statements(text)
    unclosed = (n for n, it in enumerate(lines, 1) if it.count("(") != it.count(")"))
    if "quote" in message or "string" in message:
        say = Phrase("A quotation mark is missing. Put one at each end of the words.")
    elif "found `=`" in message:
        say = Phrase("To ask whether two things are the same, write == between them.")
    elif "Expected an indented block" in message:
        say = Phrase("Move this line to the right, so that it belongs to the line above.")
    elif "indent" in message.lower():
        say = Phrase("This line does not line up with the lines above it. Check its spaces.")
    elif text.count("(") != text.count(")") and (first := next(unclosed, line)) <= line:
        line, say = first, Phrase("A bracket is missing. Every ( needs a ) after it.")
    elif "Expected `:`" in message:
        say = Phrase("This line needs a colon (:) at its end.")
    else:
        say = Phrase("I cannot read this line. Check its spelling and its capital letters.")
    return Complaint(line, say)


def about_exception(error: BaseException) -> Phrase:
    match error:
        case TimeoutError():
            return ENDLESS
        case MemoryError():
            return TOO_MUCH_MEMORY
        case RecursionError():
            return Phrase("This function keeps calling itself. Give it a way to stop.")
        case ZeroDivisionError():
            return Phrase("Nothing can be divided by zero.")
        case IndexError() | KeyError():
            return Phrase("This asks for something that is not there. Check what is inside [ ].")
    detail = str(error)[:_LONGEST_DETAIL] or type(error).__name__
    return Phrase("This line does not work. Python says: {detail}", detail=detail)


def likely_loop(text: str, last_line: int) -> int:
    """The sandbox names no line when time runs out. `last_line` is that of the last call."""
    lines = list(enumerate(statements(text), start=1))
    for pattern in r"\bwhile\s+(True|1)\b", r"\bwhile\b", r"\bfor\b|\brange\b", r"\bprint\b":
        if found := [number for number, line in lines if re.search(pattern, line)]:
            return next((it for it in found if it >= last_line), found[-1])
    return last_line
