"""Find a table's webcam again when the computer has numbered its cameras differently."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from controller.match.room import Room
from vision.sightings import Camera, CameraError, Snapshot
from vision.tracker import Tracker

_PATIENCE_S = 3.0  # from the first picture: a webcam takes a second or two to set its exposure


class RoamingWebcam:
    """The webcam at `index` if that shows any of the mat's anchors, or else another that does.

    `taken` holds the indexes of all the table's webcams, is shared by them, and is kept current.
    """

    def __init__(
        self, room: Room, index: int, tracker: Callable[[], Tracker], taken: set[int]
    ) -> None:
        self._room = room
        self.index = index
        self._tracker = tracker
        self._taken = taken
        self._camera: Camera | None = None

    async def start(self, deliver: Callable[[Snapshot], None]) -> None:
        """If none shows the mat, it settles for its own. Raises that one's CameraError."""
        failure = None
        try:
            if await self._shows_mat(self.index, deliver):
                return
        except CameraError as error:
            failure = error
        listed = await self._room.cameras()
        others = [it for it in listed if isinstance(it, int) and it not in self._taken]
        if not others and not failure:
            return
        for index in others:
            await self.close()  # one USB port seldom carries two
            with suppress(CameraError):
                if await self._shows_mat(index, deliver):
                    self._taken.discard(self.index)
                    self._taken.add(index)
                    self.index = index
                    return
        await self.close()
        if failure:
            raise failure
        self._camera = self._room.camera(self.index, self._tracker())
        await self._camera.start(deliver)

    async def close(self) -> None:
        if self._camera:
            await self._camera.close()

    async def _shows_mat(self, index: int, deliver: Callable[[Snapshot], None]) -> bool:
        """Leaves it running. Another camera's pictures go no further until they show the mat."""
        tracker, shown = self._tracker(), asyncio.Event()

        def see(snapshot: Snapshot) -> None:
            if tracker.has_seen_an_anchor or snapshot.sightings:
                shown.set()
            if shown.is_set() or index == self.index:
                deliver(snapshot)

        self._camera = self._room.camera(index, tracker)
        await self._camera.start(see)
        try:
            await asyncio.wait_for(shown.wait(), _PATIENCE_S)
        except TimeoutError:
            return False
        except asyncio.CancelledError:
            await self.close()
            raise
        return True
