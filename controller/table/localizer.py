"""The owner of every open camera, and the track that they feed for each tag's wearer."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from calibration.mat import Mat
from calibration.print_scale import PrintScale
from calibration.tags import FlatTag, Marker
from controller.motion.faults import CameraTrouble
from controller.motion.freshness import Rhythm
from controller.motion.track import Track
from controller.storage.table_robots import WalkerEntry
from controller.table.attention import Attention
from controller.table.backend import Backend
from controller.table.devices import Devices, Source
from controller.table.discovery.lamp_watch import LampWatch
from controller.table.feed import Feed
from controller.table.roaming import RoamingWebcam
from vision.fusion import Fusion
from vision.sightings import Camera, CameraError, Sighting, Snapshot
from vision.tracker import Tracker


class Localizer:
    """A game's `cameras` are those of its table file. The wizard and the cards ask for `feeds`."""

    def __init__(self, devices: Devices) -> None:
        self.cameras: list[Camera] = []
        """First the real ones, if they are in use, and then the backend's others."""
        self.feeds: list[Feed] = []
        """By number."""
        self.newest: Snapshot | None = None
        """Of the first camera, with what the others see added. Any thread may read it."""
        self.on_snapshot: Callable[[Snapshot], None] = lambda snapshot: None
        self.devices = devices
        self.attention = Attention(self._look_afresh)
        self._lamps: list[LampWatch] = []
        self._real_tags: Mapping[str, Marker] = {}
        self._sources: dict[int, Source] = {}
        """Of the real cameras that are in use, by index."""
        self._webcams: set[int] = set()
        self._started: set[int] = set()
        self._given_up: set[int] = set()
        self._retired: list[Camera] = []
        self._newest: dict[int, Snapshot] = {}
        self._begin_tracks({})

    def follow(self, backend: Backend, playing: Set[str]) -> None:
        """Begin new tracks, which `start` feeds. Real cameras that have started go on running.

        They also track those who are not playing, since they may be standing on the mat.
        """
        config, visible = backend.config, backend.visible_tags
        self._mat, self._real_tags = config.mat, {} if playing.isdisjoint(visible) else visible
        sources = dict(enumerate(config.cameras)) if self._real_tags else {}
        self._started &= sources.keys() & self._sources.keys()
        running = {index: self.cameras[index] for index in self._started}
        self._retired += [it for it in self.cameras if it not in running.values()]
        self._sources, self._given_up = sources, set()
        self.attention.begin(
            has_walkers=any(isinstance(config.robots[name], WalkerEntry) for name in playing)
        )
        if not running:
            self._webcams = {it for it in config.cameras if isinstance(it, int)}
        self.cameras = [running.get(index) or self._live(index) for index in sources]
        others, their_tags = backend.other_cameras(playing, len(self.cameras))
        self.cameras += others
        self._begin_tracks({**self._real_tags, **their_tags})

    def follow_on(self, feed: Feed, mat: Mat, tags: Mapping[str, Marker]) -> None:
        """Begin new tracks, fed by a camera that no table file names yet."""
        self._begin_tracks(tags)
        feed.look_with(Tracker(mat, tags), partial(self._see, 0))

    def feed(self, source: Source) -> Feed:
        """There is only ever one for each source. It may not be open."""
        for feed in self.feeds:
            if feed.source == source:
                return feed
        self.feeds.append(Feed(self.devices, len(self.feeds), source))
        return self.feeds[-1]

    @property
    def has_real_camera(self) -> bool:
        return bool(self._sources)

    def views(self) -> dict[Source, Snapshot] | None:
        """Each real camera's newest snapshot, once all have started. Any thread may ask."""
        self.attention.show()
        views = {}
        for index, source in self._sources.copy().items():
            if index not in self._started or index not in self._newest:
                return None
            camera = self.cameras[index]
            found_at = camera.index if isinstance(camera, RoamingWebcam) else source
            views[found_at] = self._newest[index]
        return views

    @contextmanager
    def watching_lamps(
        self, followed: Mapping[str, Marker] | None = None
    ) -> Iterator[LampWatch | None]:
        """Beside the tags `followed` on a feed, or else those of the real cameras, if any."""
        tags = followed or self._real_tags
        watch = LampWatch({name: it for name, it in tags.items() if isinstance(it, FlatTag)})
        self._lamps.append(watch)
        try:
            yield watch if followed or self.has_real_camera else None
        finally:
            self._lamps.remove(watch)

    async def start(self) -> None:
        """Raises CameraTrouble, and may then be tried again."""
        while self._retired:
            await self._retired.pop().close()
        for index, camera in enumerate(self.cameras):
            if index not in self._started | self._given_up:
                try:
                    await camera.start(partial(self._see, index))
                except CameraError as error:
                    self.cameras[index] = self._live(index)  # each starts only once
                    raise CameraTrouble.of(error.problem) from error
                self._started.add(index)

    async def give_up(self) -> None:
        """Do without the real camera that would not start, or else without all real ones."""
        failed = sorted(self._sources.keys() - self._started)[:1]
        for index in failed or list(self._sources):
            del self._sources[index]
            self._given_up.add(index)
            await self.cameras[index].close()

    def rename(self, names: Mapping[str, str]) -> None:
        """From now on the tags of these robots of the table file feed new tracks, so named."""
        for name in names:
            del self.tracks[self._aliases.get(name, name)]
        self.tracks |= {alias: Track(alias) for alias in names.values()}
        self._aliases |= names

    async def close(self) -> None:
        for camera in self.cameras + self._retired:
            await camera.close()
        for feed in self.feeds:
            await feed.close()

    def _begin_tracks(self, tags: Mapping[str, Marker]) -> None:
        self.tracks = {name: Track(name) for name in tags}
        self.scales = PrintScale.set_of(n for n, it in tags.items() if not isinstance(it, FlatTag))
        """Of crowns and caps. Walkers learn them, and every sighting is corrected by them."""
        self._fusion = Fusion(tags)
        self._aliases: dict[str, str] = {}
        self._rhythms: defaultdict[int, Rhythm] = defaultdict(Rhythm)
        self._skipped_s: defaultdict[int, float] = defaultdict(float)

    def _live(self, index: int) -> Camera:
        source, tracker = self._sources[index], partial(Tracker, self._mat, self._real_tags, index)
        settings = self.attention.capture_settings
        if isinstance(source, int):
            return RoamingWebcam(self.devices, source, tracker, self._webcams, settings)
        return self.devices.camera(source, tracker(), settings)

    def _look_afresh(self) -> None:
        """The last picture may be older than usual, so no wheel turns on its word."""
        for track in self.tracks.values():
            track.distrust_for(0.0)

    def _see(self, camera: int, snapshot: Snapshot) -> None:
        before, self._newest[camera] = self._newest.get(camera), snapshot
        self._skipped_s[camera] += snapshot.skipped_s  # pictures that came are no gap
        unskipped_s = snapshot.time_s - self._skipped_s[camera]
        if not snapshot.problem and (gap_s := self._rhythms[camera].gap_s(unskipped_s)):
            for track in self.tracks.values():
                if track.latest and track.latest.camera == camera:
                    track.freshness.doubt(gap_s)
        if self._lamps:
            coloured = snapshot.in_colour()
            for watch in self._lamps:
                watch.see(coloured)
        snapshot = self._fusion.add(snapshot)
        seen = {self._aliases.get(n, n): self._sized(n, it) for n, it in snapshot.sightings.items()}
        if snapshot.skipped_s:
            seen = {name: replace(it, skipped_s=snapshot.skipped_s) for name, it in seen.items()}
        snapshot = replace(snapshot, sightings=seen)
        for track in self.tracks.values():
            track.see(snapshot)
        if camera in self._sources:
            is_alike = _are_alike(before, self._newest[camera]) and not self._lamps
            self.attention.see(snapshot.time_s, self.tracks.values(), is_alike=is_alike)
        if camera == 0:
            self.newest = snapshot
            self.on_snapshot(snapshot)

    def _sized(self, name: str, seen: Sighting) -> Sighting:
        if seen.head is None or name not in self.scales:
            return seen
        return Sighting.of_head(seen.head.given(self.scales[name].scale), seen.time_s, seen.camera)


def _are_alike(before: Snapshot | None, now: Snapshot) -> bool:
    """Whether both show the same robots through one fit of the camera, and nothing is wrong."""
    if before is None or now.problem or now.model is None:
        return False
    return now.model is before.model and now.sightings.keys() == before.sightings.keys()
