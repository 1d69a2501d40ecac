"""Random programmes in the robots' queue: `python -m tests.tools.queued_runs FIRST_SEED SEEDS`.

Each seed is a lesson of 25 runs on four robots of different makes, on a 6x6 mat with no apron and
under a harsh camera. A third of the programmes are right, a third have one card changed, and a
third are random cards. With `--rendered`, the real tracker reads rendered pictures; without it, the
camera gives harsh poses. The simulator's truth is the judge. Any request for help counts as hands.
"""

import argparse
import asyncio
import math
import statistics
from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random

from controller.classroom.ladder import ladder
from controller.classroom.robot_queue import QueuedRun
from controller.core.errors import RuleError
from simulators.clock import run_in_virtual_time
from tests.support.desks import MIXED
from tests.support.queues import harsh_empty_table, running_queue
from tests.support.tables import simulated_table, truth

RUNS = 25
_LONGEST_RUN_S = 600


@dataclass
class Outcome:
    models: list
    took_s: list = field(default_factory=list)
    """Of each run, from the end of the one before."""
    failures: list = field(default_factory=list)
    robots: set = field(default_factory=set)
    least_gap_mm: float = math.inf


def random_run(rng, child):
    rung = rng.choice([it for it in ladder().values() if not it.mission.best_code])
    mission, best = rung.mission, replace(rung.mission.best, cell=None)
    palette = [it for it in mission.draft(replace(best, cards=())).palette if not it.isdecimal()]
    while True:
        changed = list(best.cards)
        changed[rng.randrange(len(changed))] = rng.choice(palette)
        cards = rng.choice((best.cards, changed, rng.choices(palette, k=rng.randint(1, 10))))
        answer = replace(best, cards=tuple(cards))
        with suppress(RuleError):
            mission.draft(answer)
            return QueuedRun((child,), rung, answer)


async def lesson(seed, runs=RUNS, rendered=False):
    rng, clock = Random(f"queue {seed}"), asyncio.get_running_loop().time
    outcome = Outcome(rng.sample(MIXED, 4))
    config = simulated_table(outcome.models)
    table = harsh_empty_table(config, seed, rendered=rendered)
    async with running_queue(table, config.size) as queue:
        for child in range(runs):
            queue.add(random_run(rng, child))
        judged, since_s = None, clock()
        while len(outcome.took_s) < runs and not outcome.failures:
            await asyncio.sleep(0.5)
            if queue.fault:
                outcome.failures.append(f"hands: {queue.fault!r}")
            elif clock() - since_s > _LONGEST_RUN_S:
                outcome.failures.append("deadlock")
            elif (run := queue.running) and run.is_over and run is not judged:
                outcome.took_s.append(clock() - since_s)
                judged, since_s = run, clock()
                _judge(outcome, table, run)
    return outcome


def _judge(outcome, table, run):
    referee = table.backend.simulation.referee
    outcome.robots.add(run.robot)
    outcome.least_gap_mm = referee.least_gap_mm
    outcome.failures += sorted(referee.fouls)
    cell_under = table.config.mat.cell_under
    cells = {name: cell_under(truth(table, name).pose) for name in table.assignment}
    if cells[run.robot] != run.attempt.end:
        outcome.failures.append(f"{run.queued.rung.id} ended on {cells[run.robot]}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first_seed", type=int)
    parser.add_argument("seeds", type=int)
    parser.add_argument("--rendered", action="store_true")
    options, outcomes = parser.parse_args(), []
    for seed in range(options.first_seed, options.first_seed + options.seeds):
        outcomes.append(it := run_in_virtual_time(lesson(seed, rendered=options.rendered)))
        print(seed, *it.models, f"{len(it.took_s)} runs", *it.failures, flush=True)
    took_s = [each for it in outcomes for each in it.took_s]
    print(
        f"{len(took_s)} runs; {sum(bool(it.failures) for it in outcomes)} lessons failed; "
        f"least gap {min(it.least_gap_mm for it in outcomes):.0f} mm; "
        f"a run takes {statistics.median(took_s):.0f} s (median), {max(took_s):.0f} s at most"
    )


if __name__ == "__main__":
    main()
