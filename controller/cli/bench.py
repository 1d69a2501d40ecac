"""`floorbots bench`."""

import asyncio
from collections.abc import Coroutine, Iterable, Sequence
from importlib import import_module
from math import isfinite
from typing import Any

from controller.bench import PARTS
from controller.bench.figure import Figure, Unmeasurable
from controller.cli.exits import OUR_FAULT, Failure, interruptible
from controller.cli.output import say, say_json, tell


def run_bench(parts: Sequence[str] = (), *, quick: bool, as_json: bool) -> None:
    tell("Measuring. Close other programs for true figures.")
    rows, failures = [], []
    for part in (it for it in PARTS if it in parts or not parts):
        try:
            for figure in _measure(part, quick=quick):
                rows.append(_json(part, figure))
                if not as_json:
                    say(describe(figure))
        except Unmeasurable as error:
            failures.append(f"The part '{part}' could not be measured. {error}")
    if as_json:
        say_json({"figures": rows})
    if failures:
        raise Failure(OUR_FAULT, "\n".join(failures))


def _measure(part: str, *, quick: bool) -> Iterable[Figure]:
    figures: Iterable[Figure] | Coroutine[Any, Any, Iterable[Figure]]
    figures = import_module(f"controller.bench.{part}").measure(quick=quick)
    # Those that are coroutines have a console running, which a signal must close.
    return asyncio.run(interruptible(figures)) if isinstance(figures, Coroutine) else figures


def _json(part: str, figure: Figure) -> dict[str, Any]:
    """What never happened takes for ever, and JSON has no word for that."""
    row = {
        "part": part,
        "name": figure.name,
        "unit": figure.unit,
        "measured": figure.measured,
        "least": figure.bound if figure.target.is_floor else None,
        "most": None if figure.target.is_floor else figure.bound,
        "baseline_name": figure.baseline_name,
        "baseline": figure.baseline,
        "ratio": figure.ratio,
        "met": figure.is_met,
    }
    return row | {k: None for k, it in row.items() if isinstance(it, float) and not isfinite(it)}


def describe(figure: Figure) -> str:
    def amount(value: float) -> str:
        return f"{_digits(value)} {figure.unit}".strip()

    target = f"{'at least' if figure.target.is_floor else 'at most'} {amount(figure.bound)}"
    verdict = "met" if figure.is_met else "MISSED"
    return (
        f"{figure.name}: {amount(figure.measured)} (target {target}, {verdict})\n"
        f"  {_comparison(figure.ratio)} {figure.baseline_name}: {amount(figure.baseline)}"
    )


def _comparison(ratio: float | None) -> str:
    if not ratio:
        return "beside"
    return f"{_digits(1 / ratio)} times less than" if ratio < 0.5 else f"{_digits(ratio)} times"


def _digits(value: float) -> str:
    """Three that count, and no exponent for thousands."""
    return f"{value:.0f}" if abs(value) >= 100 else f"{value:.3g}"
