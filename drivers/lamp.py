"""A look-only connection: it can light a robot's lamp, and has no words for its wheels.

A driver begins and ends with a stop, which would halt another class's robot. So a robot that may
be somebody else's is reached only through a `Lamp`.
"""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from typing import Self

from drivers.base import Colour
from drivers.errors import LinkLost, LinkUnavailable, Reason
from drivers.links.base import Link

_ASK_EVERY_S = 0.6  # a guess: over twice a slow BLE round trip
_GREETING_S = 5.4  # opening a port can restart a board, which takes up to 4 s
_FAREWELL_TRIES = 2


@dataclass(frozen=True)
class Learnt:
    """In place of words that depend on the robot. The next ones are made from its answer."""

    words_from: Callable[[bytes], "LampWords"]
    """Raises LinkUnavailable if this robot cannot be lit."""


@dataclass(frozen=True)
class LampWords:
    """All that may be said to a stranger of one model. None of it may start or stop a motor."""

    question: bytes
    """Harmless in any state, and always answered."""
    is_answer: Callable[[bytes], bool]
    """Whether everything heard since the question holds its answer."""
    light: Callable[[Colour], bytes] | Learnt
    resting: Colour
    """What an idle robot shows. No model can be asked what it is showing."""
    underneath: bool = False
    """Whether only somebody who lifts the robot can see it."""
    restores: int = 1
    """How often the resting colour is sent, since a radio may lose it unnoticed."""


class Lamp:
    """Use it in `async with`. Leaving, for whatever reason, puts the light back and hangs up.

    Lamps that share `dialling` open their links in turn. The wait uses up no `patience_s`.
    """

    def __init__(
        self,
        link: Link,
        words: LampWords,
        patience_s: float | None = None,
        dialling: asyncio.Lock | None = None,
    ) -> None:
        self._patience_s = patience_s
        self._dialling = dialling
        self._link = link
        self._words = words
        self._heard = b""
        self._answered = asyncio.Event()
        self._changed = False

    async def __aenter__(self) -> Self:
        """Raises RobotError."""
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(None) as limit:
                    async with self._dialling or nullcontext():
                        if self._patience_s is not None:
                            limit.reschedule(asyncio.get_running_loop().time() + self._patience_s)
                        await self._link.open(self._hear, lambda: None)  # a write will show a loss
                    while await self._ask(round(_GREETING_S / _ASK_EVERY_S)):
                        if not isinstance(self._words.light, Learnt):
                            return self
                        self._words = self._words.light.words_from(self._heard)
            cure = "Bring it closer, and switch it off and on."
            raise LinkUnavailable(Reason.NO_ANSWER, cure=cure)
        except BaseException:
            await self._release()
            raise

    async def __aexit__(self, *exception: object) -> None:
        await self._release()

    async def show(self, colour: Colour) -> None:
        """Raises LinkLost."""
        assert not isinstance(self._words.light, Learnt), "use a Lamp in `async with`"
        self._changed = True
        await self._link.write(self._words.light(colour))

    async def _release(self) -> None:
        """Finishes before the caller's cancellation goes on, so that nothing is left connected."""
        farewell = asyncio.ensure_future(self._farewell())
        cancelled = None
        while not farewell.done():  # nested jobs pass one cancellation on several times
            try:
                await asyncio.wait([farewell])
            except asyncio.CancelledError as error:
                cancelled = error
        farewell.result()
        if cancelled:
            raise cancelled

    async def _farewell(self) -> None:
        try:
            if self._changed:
                with suppress(LinkLost):
                    for _ in range(self._words.restores):
                        await self.show(self._words.resting)
                        # Hanging up loses what is still on its way.
                        if not await self._ask(_FAREWELL_TRIES):
                            break
        finally:
            self._changed = False
            await self._link.close()

    async def _ask(self, tries: int) -> bool:
        self._heard = b""
        self._answered.clear()
        for _ in range(tries):
            await self._link.write(self._words.question)
            with suppress(TimeoutError):
                async with asyncio.timeout(_ASK_EVERY_S):
                    return await self._answered.wait()
        return False

    def _hear(self, data: bytes) -> None:
        if not self._answered.is_set():
            self._heard += data
            if self._words.is_answer(self._heard):
                self._answered.set()
