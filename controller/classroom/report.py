"""Who has understood what: a row for each child, and a column for each stage."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta

from controller.classroom.ladder import ladder
from controller.classroom.mistakes import Mistake
from controller.classroom.school_class import SchoolClass
from controller.storage.class_file import Deed, Pupil, Try, TurnTaken


@dataclass
class StageResult:
    """Of one child. Its counts are of missions, except for `tries` and `hints`."""

    tries: int = 0
    hints: int = 0
    first_try: int = 0
    """Solved at the first try ever, and with no hint before it."""
    best_stars: Counter[str] = field(default_factory=Counter)
    mistakes: Counter[str] = field(default_factory=Counter)

    @property
    def tried(self) -> int:
        return len(self.best_stars)

    @property
    def solved(self) -> int:
        return sum(map(bool, self.best_stars.values()))

    @property
    def stars(self) -> int:
        return self.best_stars.total()

    @property
    def usual_mistake(self) -> Mistake | None:
        """The commonest of those that have a name. In a tie, the first that they made."""
        named = set(Mistake) - {Mistake.OTHER}
        return next((Mistake(it) for it, _ in self.mistakes.most_common() if it in named), None)


@dataclass
class ReportRow:
    pupil: Pupil
    stages: defaultdict[str, StageResult] = field(default_factory=lambda: defaultdict(StageResult))
    days: set[date] = field(default_factory=set)


def week_of(deed: Deed) -> date:
    """Its Monday."""
    return deed.at.date() - timedelta(deed.at.weekday())


def report(school_class: SchoolClass, week: date | None = None) -> list[ReportRow]:
    """Of all weeks, or of the one that begins on that Monday."""
    rows = {id: ReportRow(pupil) for id, pupil in school_class.pupils.items()}
    met: set[tuple[int, str]] = set()
    for deed in school_class.deeds:
        if isinstance(deed, TurnTaken) or deed.mission not in ladder():
            continue
        is_first = (deed.child, deed.mission) not in met
        met.add((deed.child, deed.mission))
        if week not in (None, week_of(deed)):
            continue
        rows[deed.child].days.add(deed.at.date())
        result = rows[deed.child].stages[ladder()[deed.mission].stage.name]
        if isinstance(deed, Try):
            result.tries += 1
            result.first_try += is_first and deed.stars > 0
            result.best_stars[deed.mission] = max(result.best_stars[deed.mission], deed.stars)
            result.mistakes.update([deed.mistake] if deed.mistake else [])
        else:
            result.hints += 1
    return list(rows.values())
