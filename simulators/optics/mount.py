"""A camera's place over the mat through time: tripods get bumped, and mats get pulled."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from simulators.optics.viewpoint import Viewpoint

# Guesses: a light tripod swings about its new aim, and a mat is dragged in one go.
_SHAKE_S = 0.5
_SHAKES_PER_S = 7.0
_SHAKE_DECAY_S = 0.11
_SLIDE_S = 0.4


@dataclass(frozen=True)
class _Move:
    began_s: float
    lasts_s: float
    view_after: Callable[[float], Viewpoint]


class Mount:
    """A move that begins during another starts from where that one would have ended."""

    def __init__(self, viewpoint: Viewpoint) -> None:
        self._first = self._last = viewpoint
        self._moves: list[tuple[_Move, Viewpoint]] = []

    def bump(self, time_s: float, degrees: float, way_deg: float | None) -> None:
        view = self._last

        def view_after(elapsed_s: float) -> Viewpoint:
            swing = math.cos(math.tau * _SHAKES_PER_S * elapsed_s)
            share = 1 - swing * math.exp(-elapsed_s / _SHAKE_DECAY_S)
            return view.turned(share * degrees, way_deg)

        self._add(_Move(time_s, _SHAKE_S, view_after), view.turned(degrees, way_deg))

    def slide_mat(
        self,
        time_s: float,
        by_mm: tuple[float, float],
        turn_deg: float,
        about_mm: tuple[float, float],
    ) -> None:
        view = self._last

        def view_after(elapsed_s: float) -> Viewpoint:
            share = (1 - math.cos(math.pi * elapsed_s / _SLIDE_S)) / 2
            return view.over_slid_mat(
                (share * by_mm[0], share * by_mm[1]), share * turn_deg, about_mm
            )

        self._add(_Move(time_s, _SLIDE_S, view_after), view_after(_SLIDE_S))

    def resting(self, time_s: float) -> Viewpoint:
        """Where it is, or where it is about to come to rest."""
        begun = [end for move, end in self._moves if move.began_s < time_s]
        return begun[-1] if begun else self._first

    def moving(self, time_s: float) -> Viewpoint | None:
        """Where it is, if it is not at rest."""
        for move, _ in reversed(self._moves):
            if 0 < time_s - move.began_s < move.lasts_s:
                return move.view_after(time_s - move.began_s)
        return None

    def _add(self, move: _Move, end: Viewpoint) -> None:
        self._moves.append((move, end))
        self._last = end
