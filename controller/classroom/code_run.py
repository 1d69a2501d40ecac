"""From a pupil's Python to the cards that it lays in a mission."""

from dataclasses import replace
from functools import partial

from controller.classroom.mission import Answer, Cards, Mission, PupilCode
from controller.coding.sandbox import BadCall, Function, NothingLeftToDo
from controller.coding.source import tidied
from controller.core.phrase import Phrase

_MOST_CARDS = 60  # twice the longest best answer, and about two minutes of a robot's time


def answer_from(mission: Mission, text: str, first_board: int = 0) -> Answer:
    """For the first board on which it fails, or else for `first_board`.

    It waits for the sandbox, so keep it off the console's loop.
    """
    text, answers = tidied(text), list[Answer]()
    for board in sorted(range(len(mission.boards)), key=lambda it: it != first_board):
        code = PupilCode(text, board, works_elsewhere=bool(answers))
        answers.append(answer := _CardLayer(mission.boards[board]).answer(code))
        if mission.attempt(answer).miss:
            return answer
    return answers[0]


class _CardLayer:
    def __init__(self, mission: Mission) -> None:
        self._mission = mission
        self._cards: Cards = ()
        self._lines: list[int] = []

    def answer(self, code: PupilCode) -> Answer:
        from controller.coding import worker

        functions: dict[str, Function] = {
            **{name: partial(self._lay, name) for name in self._mission.commands},
            **{name: partial(self._sense, name) for name in self._mission.senses(())},
        }
        result = worker.run(code.text, functions)
        lines, printed, complaint = tuple(self._lines), result.printed, result.complaint
        return Answer(
            self._cards, code=replace(code, lines=lines, printed=printed, complaint=complaint)
        )

    def _lay(self, name: str, line: int, arguments: tuple[object, ...]) -> None:
        new = self._mission.cards_for(name, arguments, self._cards)
        if new is None:
            raise self._bad_arguments(name)
        for card in new:
            if len(self._cards) == _MOST_CARDS:
                say = Phrase("Robo stops after {most} steps. Does your loop end?", most=_MOST_CARDS)
                raise BadCall(say)
            self._cards += (card,)
            self._lines.append(line)
            if self._mission.is_won_by(self._cards):
                raise NothingLeftToDo

    def _sense(self, name: str, _line: int, arguments: tuple[object, ...]) -> object:
        if arguments:
            raise self._bad_arguments(name)
        return self._mission.senses(self._cards)[name]

    def _bad_arguments(self, name: str) -> BadCall:
        return BadCall(Phrase("That does not fit in the brackets. Try {call}", call=f"{name}()"))
