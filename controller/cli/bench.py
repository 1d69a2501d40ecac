"""`floorbots bench`."""

import asyncio
from dataclasses import asdict

from controller.bench import console
from controller.cli.exits import interruptible
from controller.cli.output import say, say_json, tell


def run_bench(*, quick: bool, as_json: bool) -> None:
    tell("Measuring. Close other programs for true figures.")
    figures = asyncio.run(interruptible(console.measure(quick=quick)))
    if as_json:
        say_json(
            {"figures": [asdict(it) | {"ratio": it.ratio, "met": it.is_met} for it in figures]}
        )
        return
    for it in figures:
        verdict = "met" if it.is_met else "MISSED"
        say(f"{it.name}: {it.measured:.3g} {it.unit} (target {it.most:g}, {verdict})")
        say(f"  {it.ratio:.1f} times {it.baseline_name}, which took {it.baseline:.3g} {it.unit}")
