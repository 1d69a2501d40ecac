"""`--record`: the first camera's view, with the game drawn over it."""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Self

from calibration.pose import Pose
from controller.cli.exits import BAD_INPUT, Failure
from controller.cli.output import tell
from controller.engine.events import Event, Ready
from controller.engine.game import Game
from controller.engine.looks import Label, Looks
from controller.table.assignment import sole_player
from controller.table.table import Table
from vision.errors import CameraError
from vision.overlay import Mark, draw_overlay
from vision.recording import Recording
from vision.sightings import Image, Snapshot

_FRAMES_PER_S = 15.0
_GIF_FRAMES_PER_S = 7.5  # a Recording would drop any more, and drawing them is slow
_TRACK_POINTS = 60
_TRACK_STEP_MM = 12.0


class Recorder:
    """If the recording fails in mid-game, the game goes on."""

    def __init__(self, path: Path, table: Table, looks: Looks, real_time: bool) -> None:
        self._frames_per_s = _GIF_FRAMES_PER_S if path.suffix.lower() == ".gif" else _FRAMES_PER_S
        try:
            self._recording = Recording(path, self._frames_per_s)
        except CameraError as error:
            raise Failure(BAD_INPUT, str(error)) from None
        self._table = table
        self._looks = looks
        self._game: Game | None = None
        self._failed = False
        # Drawing must not hold up the loop that stops real wheels; virtual time must not wait.
        self._worker = ThreadPoolExecutor(1) if real_time else None
        self._job: Future[None] | None = None
        self._next_s: float | None = None
        self._tracks: dict[str, deque[Pose]] = defaultdict(lambda: deque(maxlen=_TRACK_POINTS))
        self._marks: dict[tuple[int, int], Mark] = {}
        self._caption = "Getting ready"

    def __enter__(self) -> Self:
        self._table.localizer.on_snapshot = self._see
        return self

    def __exit__(self, *_: object) -> None:
        if self._worker:
            self._worker.shutdown()
        self._attempt(self._recording.close)

    def show(self, game: Game, events: Sequence[Event]) -> None:
        """The robots are about to act these events, so the board is drawn as it was before."""
        before, self._game = self._game or game, game
        piles = before.features().items()
        self._marks = {cell: _mark(self._looks.label(on)) for cell, on in piles if on}
        told = [event.sentence() for event in events if not isinstance(event, Ready)]
        if told:  # there is room for how a turn began and how it ended
            self._caption = ". ".join(told[:1] + told[1:][-1:])

    def _see(self, snapshot: Snapshot) -> None:
        for name, sighting in snapshot.sightings.items():
            track, step_mm = self._tracks[name], max(_TRACK_STEP_MM, 3 * sighting.sigma_mm)
            if not track or track[-1].distance_mm(sighting.pose) > step_mm:
                track.append(sighting.pose)
        if self._failed or snapshot.image is None or (self._job and not self._job.done()):
            return
        if self._next_s is None:
            self._next_s = snapshot.time_s
        repeats = round((snapshot.time_s - self._next_s) * self._frames_per_s) + 1
        if repeats <= 0:
            return
        self._next_s += repeats / self._frames_per_s
        add = partial(self._add, snapshot, self._drawing(snapshot), repeats)
        if self._worker:
            self._job = self._worker.submit(self._attempt, add)
        else:
            self._attempt(add)

    def _drawing(self, snapshot: Snapshot) -> Callable[[Image], Image]:
        """Everything is copied now, and robots are labelled with their players' names."""
        table = self._table
        labels = {
            name: sole_player(table.assignment, name) or name for name in table.assignment.values()
        }
        seen = {labels[name]: it for name, it in snapshot.sightings.items() if name in labels}
        draw = partial(
            draw_overlay,
            mat=table.config.mat,
            targets={labels[name]: target for name, target in table.coordinator.targets.items()},
            tracks={label: tuple(self._tracks[name]) for name, label in labels.items()},
            colours={label: table.fleet.colours[name][::-1] for name, label in labels.items()},
            marks=self._marks,
            caption=self._caption,
        )
        return lambda image: draw(replace(snapshot, sightings=seen, image=image))

    def _add(self, snapshot: Snapshot, drawn_on: Callable[[Image], Image], repeats: int) -> None:
        image = snapshot.in_colour().image
        assert image is not None
        self._recording.add(image, drawn_on, repeats)

    def _attempt(self, job: Callable[[], None]) -> None:
        try:
            job()
        except CameraError as error:
            if not self._failed:
                tell(str(error))
            self._failed = True


def _mark(label: Label) -> Mark:
    return Mark(label.recorded or "", label.rgb[::-1], label.filled)
