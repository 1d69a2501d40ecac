"""Pictures in, poses on the mat out."""

import math
from collections.abc import Mapping

import numpy as np

from calibration.camera import Points, outwards, side_px, tag_corners_mm
from calibration.camera_fit import CameraFit
from calibration.mat import Mat
from calibration.parallax import Parallax
from calibration.pose import Pose
from calibration.tags import FlatTag, Marker
from vision.detector import Detection, centre_px, mirror
from vision.errors import Problem, Reason
from vision.freeze import DARK, is_dark
from vision.scenery import Scenery
from vision.search import Search
from vision.sightings import Image, Sighting, Snapshot
from vision.slant import MatSearch, other_anchors
from vision.survey import Survey
from vision.trail import Located, Trail
from vision.wearer import Wearer

_JUST_LOST_FRAMES = 6
_LONG_LOST_FRAMES = 60
_ROUTINE_SWEEP_FRAMES = 30  # to learn where spare tags lie before they can mislead
_CENTRE_NOISE_PX = 0.3  # measured in poor light, at the 95th percentile
_HEIGHT_ERROR_MM = 3.0  # a guess at a tag's height, measured with a ruler
# A child's distance comes from the size of their tags, so a printer that shrinks the page, or
# 300 mm tiles given as 305, would move far children by half a tile. The floor tags show it.
_SCALE_SIGMA = 0.02
_CHILD_MM = 1500.0  # only to guess how large their tags will look
_SHAKE_FRAMES = 45
_THOROUGH_FRAMES = 20
_GUESS_FRAMES = 10
_REFIT_PATIENCE_S = 2.0
_READABLE_PX = 28  # below this, poor light loses tags (measured)
_MOVED, SHRUNK = Problem(Reason.MOVED), Problem(Reason.SHRUNK)


class Tracker:
    """Fits the camera by itself. Give it one camera's frames, in order, from one thread."""

    def __init__(self, mat: Mat, tags: Mapping[str, Marker], camera: int = 0) -> None:
        self._mat = mat
        self._camera = camera
        self._trails: dict[str, Trail] = {}
        self._wearers: dict[str, Wearer] = {}
        for name, marker in tags.items():
            if isinstance(marker, FlatTag):
                self._trails[name] = Trail(marker, mat)
            else:
                self._wearers[name] = Wearer(marker, mat)
        self._anchor_ids = [anchor.tag for anchor in mat.anchors]
        self._ids = {*self._anchor_ids, *(trail.tag.tag for trail in self._trails.values())}
        self._ids.update(*(wearer.ids for wearer in self._wearers.values()))
        self._search = Search()
        self._mat_searches: dict[FlatTag, MatSearch] = {}
        self._survey = Survey(mat, (0, 0), 0.0)
        self._mirrored = False
        self._frame = 0
        self._anchors_in_view: set[int] = set()
        self._frames_adrift = 0
        self._scenery: Scenery | None = None
        self._steady_s: float | None = None
        self._widest_px = 0
        """Of the pictures that have been fitted."""
        self.has_seen_an_anchor = False

    def track(self, image: Image, time_s: float) -> Snapshot:
        """Nobody is sighted unless this very picture shows that the fit still holds.

        The snapshot's picture is the one given, or its mirror image if that was needed.
        """
        if self._mirrored:
            image = mirror(image)
        size_px = image.shape[1], image.shape[0]
        fresh = size_px != self._survey.size_px
        if fresh:
            self._start_over(size_px)
        found = self._look(image, fresh)
        if not found and self._reads_mirrored(image):
            image, self._mirrored = mirror(image), not self._mirrored
            self._start_over(size_px)
            found = self._look(image, fresh=True)
        self._frame += 1

        copies = {
            name: [each.corners for each in found if each.tag == trail.tag.tag]
            for name, trail in self._trails.items()
        }
        robots = {
            trail.tag: corners
            for name, trail in self._trails.items()
            if (corners := trail.likeliest(copies[name])) is not None
        }
        heads = {it.marker: sides for it in self._wearers.values() if (sides := it.sides_in(found))}
        old_fit = self._survey.fit
        self._survey.update(found, robots, heads)
        if self._trails and self._survey.fit is not old_fit:  # children need no millimetres
            self._survey.true_to_grid(image)
        fit = self._survey.fit
        if fit is None or not (old_fit is None or self._fit_holds(image, found)):
            self._frames_adrift += 1
            return Snapshot(time_s, {}, self._problem(image, time_s), image)
        self._frames_adrift, self._steady_s = 0, time_s
        if fit is not old_fit:
            self._widest_px = max(self._widest_px, size_px[0])
            self._search.sides_px = self._expected_sides_px(fit)
        if fit is not old_fit or (
            self._frame % _ROUTINE_SWEEP_FRAMES == 0 and self._survey.agrees(found)
        ):
            self._scenery = Scenery(image, self._mat, fit.model)
        sightings = self._sight(copies, fit, time_s)
        if fit is not old_fit:
            for trail in self._trails.values():
                trail.expect_through(fit.model)
        if self._survey.doubt:
            return Snapshot(time_s, {}, self._survey.doubt, image)
        for name, wearer in self._wearers.items():
            if head := wearer.follow(found, fit):
                sightings[name] = Sighting.of_head(head, time_s, self._camera)
        too_small = size_px[0] < self._widest_px and self._search.sides_px[0] < _READABLE_PX
        problem = SHRUNK if too_small and self._trails.keys() - sightings.keys() else None
        doubled = {name for name, trail in self._trails.items() if trail.is_doubled}
        return Snapshot(time_s, sightings, problem, image, fit.model, doubled)

    def _fit_holds(self, image: Image, found: list[Detection]) -> bool:
        holds = self._survey.agrees(found)
        if holds is None and self._scenery:
            holds = self._scenery.is_still(image)
        return any(map(self._survey.in_place, found)) if holds is None else holds

    def _problem(self, image: Image, time_s: float) -> Problem | None:
        """A bump that mends itself is nobody's problem."""
        if self._widest_px and is_dark(image):
            return DARK
        if self._steady_s is None:
            return SHRUNK if image.shape[1] < self._widest_px else self._survey.problem
        return _MOVED if time_s - self._steady_s > _REFIT_PATIENCE_S else None

    def _start_over(self, size_px: tuple[int, int]) -> None:
        self._scenery = self._steady_s = None
        self._survey = Survey(self._mat, size_px, _SCALE_SIGMA if self._wearers else 0.0)
        self._search.sides_px = 16.0, max(size_px) / 16
        self._anchors_in_view.clear()
        for trail in self._trails.values():
            trail.forget_pixels()
        for wearer in self._wearers.values():
            wearer.forget_pixels()

    def _look(self, image: Image, fresh: bool) -> list[Detection]:
        if self._frame == 0:
            found = self._search.everywhere(image, tiny=bool(self._wearers))
        else:
            robots, anchors = self._look_at_robots(image), self._look_at_anchors(image)
            found = robots + anchors + self._look_at_children(image)
            found += self._completed(image, self._look_around(image, found, fresh))
        if self._search.is_low:
            found += self._look_along_floor(image, found)
        found = [each for each in found if each.tag in self._ids]
        self._anchors_in_view.update(each.tag for each in found if each.tag in self._anchor_ids)
        self.has_seen_an_anchor |= bool(self._anchors_in_view)
        return found

    def _look_along_floor(self, image: Image, found: list[Detection]) -> list[Detection]:
        """For what only a fit can find: partly hidden anchors, or else one missing robot."""
        fit, corners = self._survey.fit, {each.tag: each.corners for each in found}
        tags = [trail.tag for trail in self._trails.values()]
        if fit is None:
            if self._frames_adrift % _GUESS_FRAMES or len(self._anchors_in_view) >= len(
                self._anchor_ids
            ):
                return []
            robots = [(tag, corners[tag.tag]) for tag in tags if tag.tag in corners]
            return other_anchors(image, self._mat, found, robots)
        if not (missing := [it for it in self._trails.values() if it.tag.tag not in corners]):
            return []
        trail = missing[self._frame // 2 % len(missing)]
        is_new = trail.expected() is None and trail.misses <= 2 * len(missing)
        if not is_new and self._frame % 2:
            return []
        search = self._mat_searches.get(trail.tag)
        if search is None or search.model is not fit.model:
            search = self._mat_searches[trail.tag] = MatSearch(self._mat, fit.model, trail.tag)
        return search.look(image, found, whole=is_new)

    def _look_at_robots(self, image: Image) -> list[Detection]:
        found = []
        for trail in self._trails.values():
            if (corners := trail.expected()) is not None:
                exact, persist = self._survey.measuring(trail.tag), trail.misses < _JUST_LOST_FRAMES
                found += self._search.follow(
                    image, trail.tag.tag, corners, exact=exact, persist=persist
                )
        return found

    def _look_at_children(self, image: Image) -> list[Detection]:
        found = []
        for wearer in self._wearers.values():
            if (corners := wearer.expected()) is not None and (
                wearer.misses < _JUST_LOST_FRAMES or self._frame % 3 == 2
            ):
                found += self._search.around(image, wearer.ids, corners)
        return found

    def _completed(self, image: Image, found: list[Detection]) -> list[Detection]:
        """With the other sides of each crown of which one has been come across."""
        for wearer in self._wearers.values():
            if len(sides := [each for each in found if each.tag in wearer.ids]) == 1:
                found = found + self._search.around(image, wearer.ids, sides[0].corners[None])
        return found

    def _look_at_anchors(self, image: Image) -> list[Detection]:
        """Two anchors in place vouch for the fit, so the rest are looked at only in turn."""
        survey, in_view = self._survey, self._anchors_in_view
        turn = self._frame % max(len(self._anchor_ids), 1)
        found: list[Detection] = []
        vouchers = 0
        ids = self._anchor_ids[turn:] + self._anchor_ids[:turn]
        opposite = (len(ids) + 1) // 2
        for tag in ids[:1] + ids[opposite:] + ids[1:opposite]:
            exact = survey.measuring(tag)
            due = tag == self._anchor_ids[turn] or (tag in in_view and (exact or vouchers < 2))
            if not due or (corners := survey.expected(tag)) is None:
                continue
            seen = self._search.follow(image, tag, corners, exact=exact, persist=tag in in_view)
            vouchers += any(map(survey.in_place, seen))
            found += seen
            if not seen:
                in_view.discard(tag)
        return found

    def _look_around(self, image: Image, found: list[Detection], fresh: bool) -> list[Detection]:
        """At most one sweep or one tile, and the less often the longer a tag has been gone."""
        ids = {each.tag for each in found}
        lost_for = [trail.misses for trail in self._trails.values() if trail.tag.tag not in ids]
        lost_for += [it.since_leap for it in self._trails.values() if it.since_leap is not None]
        if self._survey.fit is None:
            lost_for = [_JUST_LOST_FRAMES]
        # A knocked camera shows only when several anchors are seen elsewhere in one frame.
        doubtful = not self._survey.fit or not self._fit_holds(image, found)
        if doubtful and self._steady_s is not None and self._frames_adrift < _SHAKE_FRAMES:
            if self._frames_adrift % _THOROUGH_FRAMES == _THOROUGH_FRAMES - 1:
                return [each for each in self._search.everywhere(image) if each.tag not in ids]
            return self._search.sweep(image, found, whole=True)
        if fresh or self._frames_adrift % _ROUTINE_SWEEP_FRAMES == 1:
            return self._search.sweep(image, found, whole=True)
        if lost_for and min(lost_for) >= _JUST_LOST_FRAMES and self._frame % 3 == 1:
            return self._search.next_tile(image, found)
        anchored = self._survey.fit and self._survey.agrees(found)
        if lost_for and min(lost_for) < _LONG_LOST_FRAMES:
            every = 1
        else:
            every = 3 if lost_for or not anchored else _ROUTINE_SWEEP_FRAMES
        every = min([every, *(_sweep_every(w) for w in self._wearers.values() if not w.ids & ids)])
        if self._frame % every:
            return []
        only = self._ids.difference(self._anchor_ids) if anchored and not self._wearers else None
        return self._search.sweep(image, found, whole=False, only=only)

    def _reads_mirrored(self, image: Image) -> bool:
        """A mirrored tag decodes as nothing at all."""
        if self._frame == 0:
            found = self._search.everywhere(mirror(image))
        elif self._frame % 5 == 0:
            found = self._search.sweep(mirror(image), [], whole=False)
        else:
            return False
        return len({each.tag for each in found} & self._ids) >= 2

    def _sight(
        self, copies: Mapping[str, list[Points]], fit: CameraFit, time_s: float
    ) -> dict[str, Sighting]:
        located = self._located(copies, fit)
        camera_x, camera_y, camera_z = fit.model.position_mm
        sightings = {}
        for name, trail in self._trails.items():
            if not (seen := trail.follow(located[name], fit.model)):
                continue
            tag, pose, corners = trail.tag, seen.pose, seen.corners
            fit_mm = fit.sigmas_near(centre_px(corners), tag.height_mm).whole_mm
            noise_mm = _CENTRE_NOISE_PX * tag.size_mm / side_px(corners)
            slant = math.hypot(pose.x_mm - camera_x, pose.y_mm - camera_y) / camera_z
            sigma_mm = math.hypot(fit_mm, noise_mm, _HEIGHT_ERROR_MM * slant)
            parallax = Parallax.of(fit.model, seen.sharp_corners, tag, seen.sharp_size_mm)
            sightings[name] = Sighting(pose, time_s, self._camera, sigma_mm, parallax=parallax)
        return sightings

    def _located(
        self, copies: Mapping[str, list[Points]], fit: CameraFit
    ) -> dict[str, list[Located]]:
        """All in one calculation, since numpy's time goes on its calls and not on their size."""
        names = [name for name, each in copies.items() for _ in each]
        corners = np.array([it for each in copies.values() for it in each]).reshape(-1, 4, 2)
        edges_px = np.array([fit.edge_px_of(it) for it in corners])
        sharp = corners + edges_px[:, None, None] * outwards(corners)
        heights_mm = [self._trails[name].tag.height_mm for name in names]
        poses = fit.model.locate_all(np.concatenate([corners, sharp]), 2 * heights_mm)
        located: dict[str, list[Located]] = {name: [] for name in copies}
        for at, name in enumerate(names):
            _, sharp_size_mm = poses[len(names) + at]
            located[name].append(Located(*poses[at], corners[at], sharp[at], sharp_size_mm))
        return located

    def _expected_sides_px(self, fit: CameraFit) -> tuple[float, float]:
        mat = self._mat
        tags = [(anchor.size_mm, 0.0) for anchor in mat.anchors]
        tags += [(trail.tag.size_mm, trail.tag.height_mm) for trail in self._trails.values()]
        places = [Pose(x, y, 0.0) for x in (0.0, mat.width_mm) for y in (0.0, mat.depth_mm)]
        corners = np.array([tag_corners_mm(place, *tag) for place in places for tag in tags])
        sides_px = [side_px(each) for each in fit.model.project(corners)]
        for wearer in self._wearers.values():
            for x_mm, y_mm, _ in places:
                away_mm = math.dist((x_mm, y_mm, _CHILD_MM), fit.model.position_mm)
                sides_px.append(fit.model.lens[0] * wearer.marker.size_mm / away_mm)
        smallest, largest = np.clip([min(sides_px), max(sides_px)], 12, max(fit.size_px) / 4)
        return float(smallest), float(largest)


def _sweep_every(unseen: Wearer) -> int:
    """In frames. Children are hidden or away much of the time, and no wheels wait for them."""
    if unseen.misses == 0:
        return 1
    return 2 if unseen.misses < _LONG_LOST_FRAMES else 3
