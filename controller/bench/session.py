"""Whether the console slows down or swells over a long game, or over an afternoon of games."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from controller.bench import lesson
from controller.bench.client import ApiClient, ConsoleProcess, floorbots_play
from controller.bench.figure import Figure, at_most_times

_ASK_AGAIN_S = 0.1


class Players:
    """A teacher at the simulated table, and tablets that fall asleep after each programme."""

    def __init__(self, url: str, teacher: ApiClient) -> None:
        self._url = url
        self._teacher = teacher
        self._tokens: list[str] = []

    @classmethod
    @asynccontextmanager
    async def at(cls, url: str) -> AsyncIterator["Players"]:
        async with ApiClient.to(url, facilitator=True) as teacher:
            await teacher.send("settings", speed=50, pace="together")
            yield cls(url, teacher)

    @asynccontextmanager
    async def game(self, rounds: int) -> AsyncIterator[None]:
        """With so many rounds to go, and the robots warmed up. It ends with a camera's picture."""
        teacher = self._teacher
        await teacher.send("new", game=lesson.game(rounds + 1), table="simulated", entry="devices")
        code, self._tokens = teacher.state["console"]["join"]["code"], []
        for seat in lesson.STARTS:
            await teacher.send("free", player=seat)
            async with ApiClient.to(self._url, code=code) as tablet:
                self._tokens.append((await tablet.send("join", player=seat))["token"])
        await self.play(1)
        yield
        while await teacher.send("picture") is None:  # noqa: ASYNC110 (as the page does)
            await asyncio.sleep(_ASK_AGAIN_S)
        await teacher.send("summary")
        await teacher.send("close")

    async def play(self, rounds: int) -> None:
        for _ in range(rounds):
            for token in self._tokens:
                async with ApiClient.to(self._url, token=token) as tablet:
                    await tablet.send("ready", blocks=lesson.PROGRAMME)
            await self._teacher.send("ping")  # to hear that the round has begun
            await self._teacher.until(lambda state: state["match"]["phase"] != "running")


_ROUNDS = 5
_GAMES = 18  # of ten minutes each, if a class takes two to write and watch a round
_FLAT = at_most_times(1.1)  # one closed table that stayed in memory would add a quarter
_LINEAR = at_most_times(1.25)  # CPU time for the same work varies by a tenth or more
_SAME = at_most_times(1)
_SAME_POOL = at_most_times(1, plus=2)  # asyncio's pool adds a thread when jobs happen to overlap
_SETTLE_S = 0.3  # for closed sockets to be let go


async def measure(*, quick: bool) -> list[Figure]:
    rounds, games = (1, 2) if quick else (_ROUNDS, _GAMES)
    async with floorbots_play() as console, Players.at(console.url) as players:
        return [
            *await _long_game(console, players, rounds),
            *await _afternoon(console, players, games, rounds),
        ]


async def _long_game(console: ConsoleProcess, players: Players, rounds: int) -> list[Figure]:
    async with players.game(10 * rounds):
        start = console.usage()
        await players.play(rounds)
        short = console.usage()
        await players.play(9 * rounds)
        long = console.usage()
    name, baseline = f"A game of {10 * rounds} rounds", "its first tenth"
    each_s = (long.cpu_s - start.cpu_s) / (10 * rounds)
    first_s = (short.cpu_s - start.cpu_s) / rounds
    return [
        Figure(f"{name}, CPU a round", "s", each_s, _LINEAR, baseline, first_s),
        Figure(f"{name}, memory", "MB", long.memory_mb, _FLAT, baseline, short.memory_mb),
    ]


async def _afternoon(
    console: ConsoleProcess, players: Players, games: int, rounds: int
) -> list[Figure]:
    after = [console.usage()]
    for _ in range(games):
        async with players.game(rounds):
            await players.play(rounds)
        await asyncio.sleep(_SETTLE_S)
        after.append(console.usage())
    name, baseline, first, last = f"After {games} games", "the first game", after[1], after[-1]
    each_s, first_s = (last.cpu_s - after[0].cpu_s) / games, first.cpu_s - after[0].cpu_s
    return [
        Figure(f"{name}, CPU a game", "s", each_s, _LINEAR, baseline, first_s),
        Figure(f"{name}, memory", "MB", last.memory_mb, _FLAT, baseline, first.memory_mb),
        Figure(f"{name}, open files", "", last.files, _SAME, baseline, first.files),
        Figure(f"{name}, threads", "", last.threads, _SAME_POOL, baseline, first.threads),
    ]
