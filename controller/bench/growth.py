"""Whether the work grows faster than the game: a longer game file, and a longer journal."""

import time
from pathlib import Path
from statistics import median

from controller.bench import lesson
from controller.bench.client import ApiClient, floorbots_play
from controller.bench.figure import Figure, at_most_times
from controller.engine.game import Programme, Withdraw
from controller.session.history import History
from controller.session.screen import Screen
from controller.session.script import Script
from controller.session.session import Session
from controller.storage.journal import Journal

_ROUNDS, _JOURNAL_MB, _DRAFTS = 10, 5.0, 100
_NO_MORE = at_most_times(1.25)  # CPU time for the same work varies by a tenth or more


async def measure(*, quick: bool) -> list[Figure]:
    side, journal_mb = (12, _JOURNAL_MB / 20) if quick else (26, _JOURNAL_MB)
    figures = []
    for name, is_written in ("written rounds", True), ("computer players", False):
        # No seed comes twice, since solutions are remembered.
        _, short_ms, long_ms = (
            _round_ms(side, rounds, seed=2 * rounds + is_written, is_written=is_written)
            for rounds in (1, _ROUNDS, 2 * _ROUNDS)
        )
        title = f"Arrows on {side}x{side} with {name}, CPU a round of {2 * _ROUNDS}"
        figures.append(Figure(title, "ms", long_ms, _NO_MORE, f"a round of {_ROUNDS}", short_ms))
    short_ms, long_ms = await _draft_ms(journal_mb), await _draft_ms(10 * journal_mb)
    title = f"A draft after a journal of {10 * journal_mb:g} MB"
    return [*figures, Figure(title, "ms", long_ms, _NO_MORE, f"{journal_mb:g} MB", short_ms)]


def _round_ms(side: int, rounds: int, *, seed: int, is_written: bool) -> float:
    """Reading the game and playing it, as `floorbots run` does."""
    game = lesson.hard_arrows_game(side, seed, rounds, is_written=is_written)
    began_s = time.process_time()
    plan = lesson.plan_of(game)
    Session(plan, Screen()).run_by_the_rules(Script(plan.autoplay_input))
    return 1000 * (time.process_time() - began_s) / rounds


async def _draft_ms(journal_mb: float) -> float:
    """Until the console's reply, in a game that it has continued."""
    async with floorbots_play() as console, ApiClient.to(console.url, facilitator=True) as teacher:
        _write_journal(console.data_folder / "games", journal_mb)
        await teacher.send("close")  # after which it looks for a game to continue
        await teacher.send("resume", table="screen")
        await teacher.send("sit", player="Ada")
        times_s = []
        for number in range(_DRAFTS):
            began_s = time.perf_counter()
            await teacher.send("draft", blocks=lesson.PROGRAMME[: number % 2 + 1])
            times_s.append(time.perf_counter() - began_s)
    return 1000 * median(times_s)


def _write_journal(folder: Path, size_mb: float) -> None:
    """A child keeps handing in and taking back, which gives the most steps for its size."""
    plan = lesson.plan_of(lesson.game(rounds=1))
    with Journal.create(folder, plan.setup) as journal:
        history = History(plan.game, journal=journal)
        history.add(Programme("Ada", tuple(lesson.PROGRAMME)))
        history.add(Withdraw("Ada"))
    header, steps = journal.path.read_bytes().split(b"\n", 1)
    journal.path.write_bytes(header + b"\n" + steps * round(size_mb * 1e6 / len(steps)))
