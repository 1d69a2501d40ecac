"""A camera that is looked through outside a game. Its pictures stay in memory."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace

from controller.core.tasks import cancel_all
from controller.motion.freshness import Rhythm
from controller.motion.observing import SeenSpin
from controller.table.devices import Devices, Source
from vision.sightings import Camera, CameraError, CaptureSettings, Eyes, Image, Problem, Snapshot
from vision.viewfinder import Look, Viewfinder

_RETRY_S = 3.0


class Feed:
    """It is its camera's `Eyes`, and passes each picture to others that can be changed."""

    def __init__(self, devices: Devices, number: int, source: Source) -> None:
        self.number = number
        """Pages know it by this and never by its source, since an address may hold a password."""
        self.source = source
        self.snapshot: Snapshot | None = None
        """The newest. Any thread may read it."""
        self.failure: Problem | None = None
        """Why it would not open."""
        self.viewfinder = Viewfinder()
        self.look = Look(0.0, {})
        """The viewfinder's last result, which is kept while other eyes have its place."""
        self.proven: dict[int, SeenSpin] = {}
        """Each tag that was seen to obey its robot, if no picture has been held up since."""
        self._rhythm = Rhythm()
        self._devices = devices
        self._camera: Camera | None = None
        self._opening: asyncio.Task[None] | None = None
        self._eyes: Eyes | None = self.viewfinder
        self._listener: Callable[[Snapshot], None] | None = None

    def look_with(
        self, eyes: Eyes | None, listener: Callable[[Snapshot], None] | None = None
    ) -> None:
        """With no eyes, nothing is looked for, and a snapshot holds only its picture."""
        self._eyes, self._listener = eyes, listener

    async def open(self, rest_s: float = 0.0) -> None:
        """The camera may drop pictures that come within `rest_s` of the last."""
        if self._camera:
            return
        self.failure = None
        self._camera = self._devices.camera(self.source, self, CaptureSettings(rest_s))
        try:
            await self._camera.start(self._see)
        except CameraError as error:
            self._camera, self.failure = None, error.problem
        except BaseException:
            await self._close_camera()
            raise

    def keep_open(self, rest_s: float) -> None:
        """Open it in the background. Until that works, its snapshot says why not."""

        async def open_at_last() -> None:
            await self.open(rest_s)
            while self.failure:
                self.snapshot = Snapshot(time.monotonic(), {}, self.failure)
                await asyncio.sleep(_RETRY_S)
                await self.open(rest_s)

        self._opening = self._opening or asyncio.create_task(open_at_last())

    async def close(self) -> None:
        opening, self._opening = self._opening, None
        await cancel_all([opening] if opening else [])
        await self._close_camera()

    async def _close_camera(self) -> None:
        camera, self._camera = self._camera, None
        if camera:
            await camera.close()
        self.snapshot = None

    def track(self, image: Image, time_s: float) -> Snapshot:
        eyes = self._eyes  # another thread may change them
        return eyes.track(image, time_s) if eyes else Snapshot(time_s, {}, None, image)

    def _see(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        if snapshot.problem or self._rhythm.gap_s(snapshot.time_s):
            self.proven.clear()
        if isinstance(snapshot, Look):
            self.look = snapshot
        elif snapshot.image is None:
            self.look = replace(self.look, model=None, spotted=(), poor_cells=None)
        if self._listener:
            self._listener(snapshot)
