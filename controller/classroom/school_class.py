"""A class: its children, and how far each has come."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from controller.core.errors import RuleError
from controller.core.notation import find_name
from controller.core.phrase import Phrase
from controller.storage.class_file import (
    Deed,
    Pupil,
    Try,
    TurnTaken,
    add_to_class,
    find_class,
    read_class,
    write_class,
)
from controller.storage.named_files import name_of

MOST_CHILDREN = 60  # two large classes together; there are 88 different pictures


@dataclass
class Progress:
    """Of one child, over all lessons."""

    stars: Counter[str] = field(default_factory=Counter)
    """The most that they have earned, by mission."""
    last_tries: dict[str, Try] = field(default_factory=dict)
    """By mission. The newest is last."""
    turns: int = 0


class SchoolClass:
    """Nothing changes unless the file has it first, and FileError says why it has not.

    With no `path`, its children are guests, of whom nothing is saved.
    """

    def __init__(
        self, path: Path | None = None, pupils: Iterable[Pupil] = (), deeds: Iterable[Deed] = ()
    ) -> None:
        self.path = path
        self.pupils = {it.id: it for it in pupils}
        self.deeds: list[Deed] = []
        self.progress: defaultdict[int, Progress] = defaultdict(Progress)
        self._take(deeds)

    @classmethod
    def read(cls, path: Path) -> "SchoolClass":
        return cls(path, *read_class(path))

    @classmethod
    def named(cls, name: str) -> "SchoolClass | None":
        """None if no class is saved under that name."""
        path = find_class(name)
        return cls.read(path) if path else None

    @property
    def name(self) -> str | None:
        return name_of(self.path) if self.path else None

    def pupil(self, id: int) -> Pupil:
        """Raises RuleError."""
        if id not in self.pupils:
            raise RuleError(Phrase("This child is no longer in the class."))
        return self.pupils[id]

    def add(self, names: Iterable[str]) -> list[Pupil]:
        """Gives the new children. A name that the class has already is passed over."""
        pupils = list(self.pupils.values())
        ids = count(max(self.pupils, default=-1) + 1)
        pictures = (it for it in count() if it not in {pupil.picture for pupil in pupils})
        for name in names:
            if find_name(name, [it.name for it in pupils]) is None:
                pupils.append(Pupil(id=next(ids), name=name, picture=next(pictures)))
            if len(pupils) > MOST_CHILDREN:
                reason = Phrase("A class may have up to {most} children.", most=MOST_CHILDREN)
                raise RuleError(reason)
        new = pupils[len(self.pupils) :]
        self._rewrite(pupils)
        return new

    def rename(self, id: int, name: str) -> None:
        renamed = self.pupil(id).model_copy(update={"name": name})
        if find_name(name, [it.name for it in self.pupils.values() if it.id != id]):
            raise RuleError(Phrase("Two children would be called {name}.", name=name))
        self._rewrite(list((self.pupils | {id: renamed}).values()))

    def remove(self, id: int) -> None:
        self._rewrite([it for it in self.pupils.values() if it is not self.pupil(id)])
        self.progress.pop(id, None)

    def note(self, deeds: Sequence[Deed]) -> None:
        if self.path:
            add_to_class(self.path, deeds)
        self._take(deeds)

    def _rewrite(self, pupils: Sequence[Pupil]) -> None:
        by_id = {it.id: it for it in pupils}
        deeds = [it for it in self.deeds if it.child in by_id]
        if self.path:
            write_class(self.path, pupils, deeds)
        self.pupils, self.deeds = by_id, deeds

    def _take(self, deeds: Iterable[Deed]) -> None:
        for deed in (it for it in deeds if it.child in self.pupils):
            self.deeds.append(deed)
            progress = self.progress[deed.child]
            progress.turns += isinstance(deed, TurnTaken)
            if isinstance(deed, Try):
                progress.stars[deed.mission] = max(progress.stars[deed.mission], deed.stars)
                progress.last_tries.pop(deed.mission, None)
                progress.last_tries[deed.mission] = deed
