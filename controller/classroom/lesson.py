"""Today's lesson with one class: who is at which device, and what each is working on."""

import time
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from controller.classroom.ladder import Rung, ladder, rungs_of
from controller.classroom.mission import MOST_STARS, ROBO, Answer, Cards, Mission, PupilCode
from controller.classroom.mistakes import Mistake
from controller.classroom.school_class import SchoolClass
from controller.core.errors import RuleError, not_offered
from controller.core.phrase import Phrase
from controller.core.seat_colours import colour_of_picture
from controller.engine.game import Input
from controller.engine.setup import whose_turn
from controller.storage.class_file import HintGiven, Pupil, Try
from controller.storage.saved_game import read_input

MOST_AT_A_DEVICE = 2


@dataclass(eq=False)
class Workplace:
    """One device, with the child or the pair who work at it."""

    children: tuple[int, ...]
    rung: Rung
    answers: dict[str, Answer] = field(default_factory=dict)
    """By mission, as far as each has been laid."""
    misses: int = 0
    """In a row, at this mission."""
    since_s: float = field(default_factory=time.time)
    """When they came to this mission, or last solved it."""
    tried: Answer | None = None
    """The last, so that running it again is not counted as another try."""
    hinted: tuple[Answer, str | None] | None = None
    """The same for hints."""
    in_python: bool = False
    """Whether they have turned from cards to Python. It holds from one mission to the next."""
    edited_code: dict[str, str] = field(default_factory=dict)
    """By mission. Until they edit it, the Python is whatever their cards say."""

    @property
    def code(self) -> str | None:
        """None while they lay cards."""
        mission = self.rung.mission
        if not (self.in_python or mission.best_code):
            return None
        if self.rung.id in self.edited_code:
            return self.edited_code[self.rung.id]
        return mission.given_code or mission.as_python(self.answer)

    @property
    def answer(self) -> Answer:
        return self.answers[self.rung.id]


def stored_answer(
    mission: Mission, cards: Cards, preparation: object, code: PupilCode | None = None
) -> Answer:
    """Raises KeyError or ValueError unless the mission still takes it."""
    answer = Answer(cards, read_input(preparation) if preparation else None, code=code)
    (mission.attempt if code else mission.draft)(answer)
    return answer


class Lesson:
    """A device is named by the digest of its token. A command that is refused raises RuleError,
    or FileError if progress cannot be saved."""

    def __init__(self, school_class: SchoolClass) -> None:
        self.school_class = school_class
        self.workplaces: dict[str, Workplace] = {}
        self.absent: set[int] = set()
        self.assigned: dict[int, str] = {}
        """The stage that the teacher has picked for a child, until they have solved it."""
        self.stage_for_all: str | None = None
        """It also holds for a guest who comes later."""
        self.frozen = False
        self.runs: Counter[int] = Counter()
        """How often a robot has run each child's programme."""
        self._former_names: dict[str, int] = {}

    def add(self, names: Sequence[str]) -> list[Pupil]:
        """Gives the new children. A whole list may be given again, if it has somebody new."""
        new = self.school_class.add(names)
        if names and not new:
            reason = Phrase(
                "The class already has {name}. Add a letter of the surname.", name=names[0]
            )
            raise RuleError(reason)
        self._welcome(new)
        return new

    def rename(self, child: int, name: str) -> None:
        self._former_names[self.school_class.pupil(child).name] = child
        self.school_class.rename(child, name)

    def whose_turn(self, members: Sequence[str], round: int) -> str | None:
        """In a team that was made before some of its children left, or were renamed."""
        pupils = self.school_class.pupils
        ids = self._former_names | {it.name: id for id, it in pupils.items()}
        here = [it for it in members if ids.get(it) not in self.absent]
        name = whose_turn(here, round)
        return pupils[ids[name]].name if name in ids and ids[name] in pupils else name

    def workplace_of(self, child: int) -> Workplace | None:
        return next((it for it in self.workplaces.values() if child in it.children), None)

    def sit_down(self, device: str, children: Sequence[int], online: Collection[str]) -> None:
        """With no class they are a new guest. A child whose device is gone can take another."""
        school_class = self.school_class
        if school_class.name is None and device not in self.workplaces:
            children = [self._new_guest()]
        elif school_class.name is None:
            return
        children = tuple(dict.fromkeys(children))
        if not 1 <= len(children) <= MOST_AT_A_DEVICE:
            raise not_offered("children")
        pupils = list(map(school_class.pupil, children))
        earlier = {k: it for k, it in self.workplaces.items() if set(it.children) & set(children)}
        for other, workplace in earlier.items():
            if other != device and other in online:
                name = next(it.name for it in pupils if it.id in workplace.children)
                raise RuleError(Phrase("{name} is already at another tablet.", name=name))
        self.workplaces = {k: it for k, it in self.workplaces.items() if k not in earlier}
        self.absent -= set(children)
        answers = {id: it for before in earlier.values() for id, it in before.answers.items()}
        codes = {id: it for before in earlier.values() for id, it in before.edited_code.items()}
        rung = self._first_rung(children)
        self.workplaces[device] = Workplace(children, rung, answers, edited_code=codes)
        self.open(self.workplaces[device], self.workplaces[device].rung.id)

    def send_away(self, child: int) -> None:
        """From their device. A partner stays."""
        for workplace in self.workplaces.values():
            workplace.children = tuple(it for it in workplace.children if it != child)
        self.workplaces = {k: it for k, it in self.workplaces.items() if it.children}

    def remove(self, child: int) -> None:
        self.school_class.remove(child)
        self.send_away(child)
        self.absent.discard(child)
        self.assigned.pop(child, None)
        del self.runs[child]
        self._former_names = {k: it for k, it in self._former_names.items() if it != child}

    def assign(self, stage: str | None, children: Sequence[int] | None) -> None:
        """To these children, or else to all. Their devices go there at once."""
        if stage is not None:
            rungs_of(stage)
        chosen = {self.school_class.pupil(it).id for it in children or self.school_class.pupils}
        if children is None:
            self.stage_for_all = stage
        for workplace in self.workplaces.values():
            if chosen & set(workplace.children):
                chosen |= set(workplace.children)
        self.assigned = {child: it for child, it in self.assigned.items() if child not in chosen}
        if stage is not None:
            self.assigned |= dict.fromkeys(chosen, stage)
        for workplace in self.workplaces.values():
            if workplace.children[0] in chosen and stage not in (None, workplace.rung.stage.name):
                self.open(workplace, self._first_rung(workplace.children).id)

    def colour_of(self, children: Sequence[int]) -> str:
        return colour_of_picture(self.school_class.pupils[children[0]].picture)

    def stars(self, children: Sequence[int], mission: str) -> int:
        """A pair has solved what both of them have."""
        return min(self.school_class.progress[it].stars[mission] for it in children)

    def required_stage(self, children: Sequence[int]) -> str | None:
        """The only one that they may work in, until all of its missions are solved."""
        stage = self._assigned_stage(children)
        is_open = stage and not all(self.stars(children, it.id) for it in rungs_of(stage))
        return stage if is_open else None

    def next_rung(self, workplace: Workplace) -> Rung | None:
        """The next that they have not solved, going round. None if they have solved all."""
        return self._unsolved_after(workplace.children, workplace.rung)

    def _misses_today(self, children: Sequence[int], mission: str) -> int:
        """Leaving a prediction and coming back must not clear them."""
        today, misses = datetime.now().astimezone().date(), 0
        for deed in reversed(self.school_class.deeds):
            if deed.at.date() != today:
                break
            if isinstance(deed, Try) and (deed.child, deed.mission) == (children[0], mission):
                misses += not deed.stars
        return misses

    def open(self, workplace: Workplace, mission: str) -> None:
        rung = ladder().get(mission)
        if rung is None or self.required_stage(workplace.children) not in (None, rung.stage.name):
            raise not_offered("mission")
        workplace.rung, workplace.misses, workplace.since_s = rung, 0, time.time()
        workplace.tried = workplace.hinted = None
        if mission not in workplace.answers:
            workplace.answers[mission] = self._first_answer(workplace.children[0], rung)
            last = self.school_class.progress[workplace.children[0]].last_tries.get(mission)
            if last and last.code is not None and not rung.mission.asks_for_cell:
                workplace.edited_code[mission], workplace.in_python = last.code, True

    def write_code(self, workplace: Workplace, mission: str, text: str | None) -> None:
        """None gives up their edits. They may have gone on to another mission meanwhile."""
        if mission not in workplace.answers or ladder()[mission].mission.asks_for_cell:
            raise not_offered()
        if text is None:
            workplace.edited_code.pop(mission, None)
        else:
            workplace.edited_code[mission] = text

    def write(self, workplace: Workplace, answer: Answer) -> None:
        mission = workplace.rung.mission
        if mission.asks_for_cell and answer.cards != mission.given:
            raise not_offered()
        workplace.answers[workplace.rung.id] = Answer(
            mission.draft(answer).blocks, answer.preparation
        )

    def prepare(self, workplace: Workplace, preparation: Input) -> None:
        """A card that is then no longer offered, such as an emptied function, is taken out."""
        offered = workplace.rung.mission.draft(Answer((), preparation)).palette
        before = workplace.rung.mission.draft(workplace.answer).palette
        cards = tuple(it for it in workplace.answer.cards if it in offered or it not in before)
        self.write(workplace, Answer(cards, preparation))

    def note_hint(self, workplace: Workplace) -> None:
        if workplace.hinted != (workplace.answer, workplace.code):
            mission = workplace.rung.id
            self.school_class.note(
                [HintGiven(child=it, mission=mission) for it in workplace.children]
            )
            workplace.hinted = workplace.answer, workplace.code

    def note_try(
        self, workplace: Workplace, rung: Rung, answer: Answer, mistake: Mistake | None
    ) -> int:
        """Gives its stars. They may have gone on to another mission while it was judged."""
        stars = 0 if mistake else rung.mission.stars(answer)
        if stars and rung.mission.asks_for_cell:
            stars = max(1, MOST_STARS - self._misses_today(workplace.children, rung.id))
        if workplace.rung == rung and workplace.tried == answer:
            return self.school_class.progress[workplace.children[0]].last_tries[rung.id].stars
        preparation = answer.preparation.to_json() if answer.preparation else None
        tries = [
            Try(
                child=child,
                mission=rung.id,
                cards=answer.cards,
                preparation=preparation,
                code=answer.code.text if answer.code else None,
                stars=stars,
                mistake=mistake,
            )
            for child in workplace.children
        ]
        self.school_class.note(tries)
        if workplace.rung == rung:
            workplace.tried, workplace.misses = answer, 0 if stars else workplace.misses + 1
            workplace.since_s = time.time() if stars else workplace.since_s
        return stars

    def _welcome(self, newcomers: Sequence[Pupil]) -> None:
        if self.stage_for_all:
            self.assigned |= dict.fromkeys((it.id for it in newcomers), self.stage_for_all)

    def _new_guest(self) -> int:
        """It is one who has left their device, if there is any, with their stars."""
        guests = self.school_class
        gone = [it for id, it in guests.pupils.items() if self.workplace_of(id) is None]
        guest, *_ = gone or guests.add([f"{ROBO} {len(guests.pupils) + 1}"])
        self._welcome([guest])
        return guest.id

    def _assigned_stage(self, children: Sequence[int]) -> str | None:
        return next((self.assigned[it] for it in children if it in self.assigned), None)

    def _first_rung(self, children: Sequence[int]) -> Rung:
        """In the stage that the teacher has picked, or else where they stopped last time."""
        if stage := self._assigned_stage(children):
            rungs = rungs_of(stage)
            return min(rungs, key=lambda it: self.stars(children, it.id) > 0)
        tried = reversed(self.school_class.progress[children[0]].last_tries)
        last = next((ladder()[it] for it in tried if it in ladder()), next(iter(ladder().values())))
        is_solved = self.stars(children, last.id) > 0
        return (is_solved and self._unsolved_after(children, last)) or last

    def _unsolved_after(self, children: Sequence[int], rung: Rung) -> Rung | None:
        rungs, stage = list(ladder().values()), self.required_stage(children)
        at = rungs.index(rung)
        later = (it for it in rungs[at + 1 :] + rungs[:at] if stage in (None, it.stage.name))
        return next((it for it in later if not self.stars(children, it.id)), None)

    def _first_answer(self, child: int, rung: Rung) -> Answer:
        """What they tried last, even weeks ago, or else what the mission gives."""
        last = self.school_class.progress[child].last_tries.get(rung.id)
        if last and last.code is None:
            with suppress(KeyError, ValueError):
                return stored_answer(rung.mission, last.cards, last.preparation)
        return Answer(rung.mission.given)
