"""Finding the robot under each tag on the mat."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from calibration.tags import ROBOT_IDS, FlatTag
from controller.core.phrase import Phrase
from controller.core.seat_colours import SEAT_COLOURS
from controller.core.tasks import cancel_all, first_of
from controller.motion.causes import link_words
from controller.motion.faults import NeedsPerson
from controller.table.assignment import crowding
from controller.table.devices import Found
from controller.table.discovery.link_resolver import MovableLink
from controller.table.discovery.search import Search
from controller.table.discovery.survey import NeedsFlashing, survey
from controller.table.links import connect
from controller.wizard.building import checked
from controller.wizard.draft import OurRobot, TableDraft, colour_of, robot_name
from controller.wizard.steps.base import PendingQuestion, WizardStep
from controller.wizard.tuning import Tuner
from drivers.base import Profile, WheelDriver
from drivers.errors import Reason, RobotError
from drivers.registry import MODELS
from drivers.scan import scan_warning
from drivers.settings import Settings

_GLANCE_S = 0.1
_SIGHTED_WITHIN_S = 5.0
_STILL_THERE_S = 3.0  # a passing hand must not take a robot off the list
_SAME_SIZE = 0.07  # a printer's 96%, and a tag 3 cm higher than its model's


class RobotsStep(WizardStep):
    name = "robots"
    starts_by_itself = False
    reaches_robots = True

    def __init__(self, draft: TableDraft) -> None:
        super().__init__(draft)
        self.blinking = PendingQuestion[tuple[Sequence[int], Found], int | None]()
        """Which of these tags is on the robot that blinks?"""
        self.building = PendingQuestion[tuple[int, Found], Settings | None]()
        """How was the robot with this tag built?"""
        self.answers: dict[str, Settings] = {}
        """The last that were given for each model."""
        self._feeds, self._devices = draft.feeds, draft.table.backend.devices
        self.doing: str | None = None
        self.searched = self.needs_flashing = False
        self.first_warning: Phrase | None = None
        self._warned = False
        self.search: Search | None = None
        self.enough = asyncio.Event()
        """Set it to search no further, and confirm those that have been found."""
        self._seen: dict[int, tuple[FlatTag, float]] = {}
        self.matched: dict[int, Found] = {}
        """By their lamps. They still await their spin."""
        self.ours: set[int] = set()
        self.spinning: int | None = None
        self.notes: dict[int, str] = {}
        self._problems: list[str] = []
        self._camera_height_mm = 0.0
        """When the tags were last seen."""

    @property
    def asking(self) -> bool:
        return any(it.about is not None for it in (self.blinking, self.building))

    @property
    def tags(self) -> list[int]:
        """Every one that there is something to say about."""
        return sorted({*self._seen, *self.matched, *self.ours, *self.notes})

    @property
    def warnings(self) -> list[str]:
        assert self.draft.mat is not None
        profiles = [it.driver.profile for it in self.draft.robots.values()]
        crowded = crowding(self.draft.mat.cell_mm, profiles)
        warnings = [*self._problems, crowded, *map(_drives_on, profiles)]
        return [it for it in dict.fromkeys(warnings) if it]

    def ready(self, busy: bool) -> bool:
        return bool(self.ours) and not busy

    async def work(self) -> None:
        # Contact sets some models moving, so with one plugged in the first search only warns.
        self.first_warning = None
        if not self._warned and (warning := scan_warning(await self._devices.ports())):
            self.first_warning, self._warned = Phrase.of(warning.in_wizard), True
            return
        self.look()
        tags = {tag: marker for tag, (marker, _) in self._seen.items()}
        self.enough.clear()
        self.notes, self.search = {}, None
        # One that has been taken off the mat may be on the edge of a desk by now.
        gone = self.ours - tags.keys() if self._feeds else set()
        self.ours -= gone
        self.matched = {}
        try:
            await self._release_doubtful()
            await first_of([self._search(tags), self.enough.wait()])
            self.doing = "connecting"
            await self._release_doubtful()
            await self._confirm(self.matched.keys() - self.ours - self.notes.keys(), tags)
        finally:
            self.doing = self.spinning = None
            self.searched, self.matched = True, {}
            for feed in self._feeds:
                feed.look_with(feed.viewfinder)
            await self._release_doubtful()

    def built(self, seq: int, values: Mapping[str, str | float] | None) -> None:
        """Answer the question of a robot's settings. None leaves it out. Raises RuleError."""
        about = self.building.about
        declared = MODELS[about[1].model].settings if about else ()
        self.building.answer(seq, None if values is None else checked(declared, values))

    async def undo(self) -> None:
        await self.draft.release(self.draft.robots)

    def look(self) -> None:
        now_s = asyncio.get_running_loop().time()
        if self.doing is None:
            for look in (feed.look for feed in self._feeds):
                for spotted in look.spotted:
                    if isinstance(spotted.marker, FlatTag) and look.model:
                        self._seen[spotted.marker.tag] = spotted.marker, now_s
                        self._camera_height_mm = float(look.model.position_mm[2])
            self._seen = {t: it for t, it in self._seen.items() if now_s - it[1] < _STILL_THERE_S}

    async def _search(self, tags: dict[int, FlatTag]) -> None:
        self.doing, draft, localizer = "listening", self.draft, self.draft.table.localizer
        wanted = set(tags if self._feeds else ROBOT_IDS[: len(SEAT_COLOURS)]) - self.ours
        if self._feeds:
            _follow(draft, tags)
        with localizer.watching_lamps(draft.followed if self._feeds else None) as watch:
            scan = await survey(self._devices, [it.found for it in draft.robots.values()])
            self._problems = [_problem_words(it) for it in scan.problems]
            self.needs_flashing = any(isinstance(it, NeedsFlashing) for it in scan.problems)
            search = self.search = Search(self._devices, scan.robots, wanted)
            self.doing, self.matched = "blinking", search.matched
            await search.run(
                watch,
                lambda tags, robot: self.blinking.ask((tags, robot)),
                lambda tag: self._confirm_early(tag, tags),
            )
        if search.wanted:  # strangers on the air often refuse, which is not worth telling
            self._problems += [
                link_words(robot.name, error)
                for robot, error in search.failures.items()
                if robot.port or error.reason is Reason.NAMESAKES
            ]
        elif wanted:  # it no longer matters that Bluetooth is off, say
            self._problems, self.needs_flashing = self._problems[len(scan.problems) :], False

    async def _confirm_early(self, tag: int, tags: dict[int, FlatTag]) -> None:
        """Only a robot with a cable of its own: the search needs every connection by radio."""
        found = self.matched[tag]
        if found.port and not found.unit and not _needs_settings(found):
            await self._confirm([tag], tags)

    async def _confirm(self, matched: Iterable[int], tags: dict[int, FlatTag]) -> None:
        """With no camera a person has seen the lamp, and nothing could be learned from a spin."""
        built = {tag: await self._settings(tag, self.matched[tag]) for tag in sorted(matched)}
        new = [self._add(tag, it, tags.get(tag)) for tag, it in built.items() if it is not None]
        # One that needs no search for its dead band shows soonest how late the pictures are.
        new.sort(key=lambda it: isinstance(it.driver, WheelDriver))
        connections = [asyncio.create_task(self._connects(it)) for it in new]
        try:
            tuner = await watched_tuner(self.draft, tags) if self._feeds and new else None
            for robot, connection in zip(new, connections, strict=True):
                if await connection and (tuner is None or await self._spins(tuner, robot)):
                    self.ours.add(robot.tag.tag)
                    with suppress(RobotError):
                        colour = SEAT_COLOURS[colour_of(ROBOT_IDS.index(robot.tag.tag))]
                        await robot.driver.light(colour.lamp)
        finally:
            await cancel_all(connections)

    async def _settings(self, tag: int, found: Found) -> Settings | None:
        """None if it is to be left out. Each robot is asked about, since a slot may be lost."""
        if not _needs_settings(found):
            return {}
        if built := self.draft.table.backend.settings_of(found):
            self.answers[found.model] = built
        settings = await self.building.ask((tag, found))
        if settings is None:
            self.notes[tag] = Phrase("Left out. Nothing on it was changed.")
        else:
            self.answers[found.model] = settings
        return settings

    def _add(self, tag: int, settings: Settings, seen: FlatTag | None) -> OurRobot:
        found = self.matched[tag]
        link = MovableLink.to(self._devices, found)
        driver = MODELS[found.model](link, settings)
        worn = _worn(tag, found.model, seen, self._camera_height_mm)
        self.draft.add(robot := OurRobot(worn, found, driver, link, settings))
        for feed in self._feeds:
            feed.proven.pop(tag, None)  # that was with another driver
        return robot

    async def _connects(self, robot: OurRobot) -> bool:
        try:
            await connect(robot.name, robot.driver)
        except NeedsPerson as trouble:
            self.notes[robot.tag.tag] = trouble.words
            self._problems.append(trouble.words)
            return False
        return True

    async def _spins(self, tuner: Tuner, robot: OurRobot) -> bool:
        tag = self.spinning = robot.tag.tag
        if self.doing == "connecting":
            self.doing = "spinning"
        try:
            if await tuner.spin(robot.name):
                if spin := tuner.seen_spin(robot.name):
                    self._feeds[0].proven[tag] = spin
                return True
            self.notes[tag] = Phrase(
                "It did not turn. Check that it is switched on and charged, then search again."
            )
        except NeedsPerson as trouble:
            self.notes[tag] = trouble.words
        finally:
            self.spinning = None
        return False

    async def _release_doubtful(self) -> None:
        await self.draft.release(self.draft.robots.keys() - self.ours)


async def watched_tuner(draft: TableDraft, others: dict[int, FlatTag]) -> Tuner:
    """For the draft's robots, once the camera follows them and the `others` to keep clear of."""
    assert draft.mat is not None
    table, feed = draft.table, draft.feeds[0]
    _follow(draft, others)
    table.monitor.reset(draft.mat)
    tuner = Tuner(table.monitor, table.localizer.tracks, table.backend.store)
    for tag, robot in draft.robots.items():
        tuner.add(robot.name, robot.driver, tag, feed.proven.get(tag))
    for _ in range(round(_SIGHTED_WITHIN_S / _GLANCE_S)):
        await asyncio.sleep(_GLANCE_S)
        if feed.snapshot and feed.snapshot.sightings.keys() >= draft.followed.keys():
            break
    return tuner


def _follow(draft: TableDraft, others: dict[int, FlatTag]) -> None:
    assert draft.mat is not None
    tags = others | {tag: it.tag for tag, it in draft.robots.items()}
    draft.followed = {robot_name(tag): it for tag, it in tags.items()}
    draft.table.localizer.follow_on(draft.feeds[0], draft.mat, draft.followed)


def _needs_settings(robot: Found) -> bool:
    return any(it.default is None for it in MODELS[robot.model].settings)


def _problem_words(problem: Exception) -> str:
    if isinstance(problem, NeedsPerson):
        return problem.words
    return link_words("", problem) if isinstance(problem, RobotError) else str(problem)


def _drives_on(profile: Profile) -> Phrase | None:
    if profile.stops_without_link:
        return None
    return Phrase(
        "{model} drives on if its connection breaks, so play on the floor.", model=profile.title
    )


def _worn(tag: int, model: str, seen: FlatTag | None, camera_height_mm: float) -> FlatTag:
    """One of the model's two printed sizes of tag, unless the camera clearly sees another."""
    profile = MODELS[model].profile
    usual = FlatTag(tag, profile.tag_mm, profile.tag_height_mm)
    if seen is None:
        return usual
    # The camera guessed at its height, and a lower tag must be larger to look the same.
    farther = (camera_height_mm - usual.height_mm) / (camera_height_mm - seen.height_mm)
    size_mm = seen.size_mm * farther
    printed_mm = min(profile.tag_mm, profile.desk_tag_mm, key=lambda it: abs(it - size_mm))
    is_printed = abs(size_mm / printed_mm - 1) < _SAME_SIZE
    return replace(usual, size_mm=printed_mm if is_printed else 5.0 * round(size_mm / 5))
