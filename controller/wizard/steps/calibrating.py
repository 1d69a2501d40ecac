"""Each robot calibrates itself under the camera."""

from calibration.tags import FlatTag
from controller.core.errors import not_offered
from controller.core.phrase import Phrase
from controller.table.links import connect
from controller.wizard.draft import TableDraft
from controller.wizard.steps.base import WizardStep
from controller.wizard.steps.robots import watched_tuner
from controller.wizard.tuning import Tuner, TuningResult


class CalibratingStep(WizardStep):
    """After trouble it may be skipped: a pilot also learns in its first game."""

    name = "calibrating"
    reaches_robots = True

    def __init__(self, draft: TableDraft) -> None:
        super().__init__(draft)
        self._tuner: Tuner | None = None
        self.progress: dict[str, tuple[float, Phrase]] = {}
        """By name: the share that is done, and what the robot is doing."""

    def ready(self, busy: bool) -> bool:
        return not busy and not any(it.front_unconfirmed for it in self.results.values())

    async def work(self) -> None:
        robots, feed = [it for _, it in sorted(self.draft.robots.items())], self.draft.feeds[0]
        if not (waiting := [it.name for it in robots if it.name not in self.results]):
            return
        try:
            for robot in robots:
                if not robot.driver.connected:
                    await connect(robot.name, robot.driver)
            markers = (it.marker for it in feed.look.spotted)
            others = {it.tag: it for it in markers if isinstance(it, FlatTag)}
            results, self._tuner = self.results, await watched_tuner(self.draft, others)
            self._tuner.results |= results
            feed.proven.clear()  # after trouble, a second try starts from doubt
            await self._tuner.calibrate(waiting, self._on_progress)
        finally:
            self.progress.clear()
            feed.look_with(feed.viewfinder)

    def set_front(self, tag: int, arrow_at_front: bool) -> None:
        robot = self.draft.robots.get(tag)
        if not (self._tuner and robot and robot.name in self.results):
            raise not_offered()
        self._tuner.set_front(robot.name, arrow_at_front=arrow_at_front)

    @property
    def results(self) -> dict[str, TuningResult]:
        return self._tuner.results if self._tuner else {}

    def _on_progress(self, name: str, share: float, words: Phrase) -> None:
        self.progress[name] = share, words
