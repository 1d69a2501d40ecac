"""A table's cameras, real and simulated, and the track that they feed for each tag's wearer."""

from collections.abc import AsyncIterator, Callable, Set
from contextlib import asynccontextmanager
from functools import partial

from controller.files.table_file import Table
from controller.match.simulation import Simulation
from controller.motion.track import Track
from vision.fusion import Fusion
from vision.live import LiveCamera
from vision.sightings import Camera, Snapshot
from vision.tracker import Tracker


class Lookout:
    """Real cameras also track those who are not playing, since they may be standing on the mat."""

    def __init__(
        self, table: Table, playing: Set[str], simulation: Simulation | None, *, rendered: bool
    ) -> None:
        self.cameras: list[Camera] = []
        self.on_snapshot: Callable[[Snapshot], None] = lambda snapshot: None
        """Hears from the first camera."""
        tags = {name: it.tag for name, it in table.robots.items() if it.tag and not it.simulated}
        if not table.cameras or playing.isdisjoint(tags):
            tags = {}
        else:
            self.cameras += [
                LiveCamera(source, Tracker(table.mat, dict(tags), index))
                for index, source in enumerate(table.cameras)
            ]
        if simulation and (table.simulated_camera or not table.simulated):
            entries = {n: it for n, it in table.robots.items() if it.simulated and n in playing}
            self.cameras += simulation.cameras(
                entries,
                len(table.cameras),
                len(self.cameras),
                rendered=rendered and table.simulated,
            )
            tags |= {name: entry.tag for name, entry in entries.items() if entry.tag}
        self.tracks = {name: Track(name) for name in tags}
        self._fusion = Fusion(tags)

    @asynccontextmanager
    async def watching(self) -> AsyncIterator[None]:
        try:
            for index, camera in enumerate(self.cameras):
                await camera.start(partial(self._see, index))
            yield
        finally:
            for camera in self.cameras:
                await camera.close()

    def _see(self, camera: int, snapshot: Snapshot) -> None:
        snapshot = self._fusion.add(snapshot)
        for track in self.tracks.values():
            track.see(snapshot)
        if camera == 0:
            self.on_snapshot(snapshot)
