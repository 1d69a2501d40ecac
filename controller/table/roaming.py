"""Find a table's webcam again when the computer has numbered its cameras differently."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from controller.core.tasks import cancel_all
from controller.table.devices import Devices
from vision.sightings import Camera, CameraError, CaptureSettings, Reason, Snapshot
from vision.tracker import Tracker

_PATIENCE_S = 3.0  # from the first picture: a webcam takes a second or two to set its exposure
_UNPLUGGED = (Reason.NO_WEBCAM, Reason.NO_PICTURES)


class RoamingWebcam:
    """The webcam at `index` if that shows any of the mat's anchors, or else another that does.

    `taken` holds the indexes of all the table's webcams, is shared by them, and is kept current.
    """

    def __init__(
        self,
        devices: Devices,
        index: int,
        tracker: Callable[[], Tracker],
        taken: set[int],
        settings: CaptureSettings,
    ) -> None:
        self._devices = devices
        self.index = index
        self._tracker = tracker
        self._taken = taken
        self._settings = settings
        self._camera: Camera | None = None
        self._deliver: Callable[[Snapshot], None] = lambda snapshot: None
        self._lost = False
        self._search: asyncio.Task[None] | None = None

    async def start(self, deliver: Callable[[Snapshot], None]) -> None:
        """If none shows the mat, it keeps its own. Raises that one's CameraError."""
        self._deliver = deliver
        try:
            await self._find()
        except asyncio.CancelledError:
            await self._let_go()
            raise
        self._search = asyncio.ensure_future(self._follow())

    async def close(self) -> None:
        await cancel_all([self._search] if self._search else [])
        await self._let_go()

    async def _find(self) -> None:
        failure = None
        try:
            if await self._try(self.index, is_own=True):
                return
        except CameraError as error:
            failure = error
        others = [it for it in await self._listed() if it != self.index]
        if not others and not failure:
            return
        await self._let_go()  # one USB port seldom carries two
        if await self._try_each(others):
            return
        if failure:
            raise failure
        self._camera = self._devices.camera(self.index, self._tracker(), self._settings)
        await self._camera.start(self._see)

    async def _follow(self) -> None:
        """One that is plugged in again may get another number, and a laptop's own its old one."""
        tried: list[int] | None = None
        while True:
            await asyncio.sleep(_PATIENCE_S / 2)
            if not self._lost:
                tried = None
            elif (listed := await self._listed()) != tried:
                tried = listed
                await self._try_each(listed)

    async def _listed(self) -> list[int]:
        others = self._taken - {self.index}
        return [
            it for it in await self._devices.cameras() if isinstance(it, int) and it not in others
        ]

    async def _try_each(self, indexes: list[int]) -> bool:
        for index in indexes:
            with suppress(CameraError):
                if await self._try(index, is_own=False):
                    self._taken.discard(self.index)
                    self._taken.add(index)
                    self.index = index
                    return True
        return False

    async def _try(self, index: int, *, is_own: bool) -> bool:
        """Another camera is kept, and its pictures go further, only if they show the mat."""
        tracker, shown = self._tracker(), asyncio.Event()

        def see(snapshot: Snapshot) -> None:
            if tracker.has_seen_an_anchor or snapshot.sightings:
                shown.set()
            if camera is self._camera:
                self._see(snapshot)

        camera = self._devices.camera(index, tracker, self._settings)
        if is_own:
            self._camera = camera
        try:
            await camera.start(see)
            await asyncio.wait_for(shown.wait(), _PATIENCE_S)
            if not is_own:
                await self._let_go()
                self._camera = camera
        except TimeoutError:
            return False
        finally:
            if camera is not self._camera:
                await camera.close()
        return True

    async def _let_go(self) -> None:
        if self._camera:
            await self._camera.close()

    def _see(self, snapshot: Snapshot) -> None:
        if snapshot.problem is None or snapshot.problem.reason in _UNPLUGGED:
            self._lost = snapshot.problem is not None
        self._deliver(snapshot)
