"""`floorbots missions ID --code FILE`."""

from pathlib import Path

from controller.classroom.code_run import answer_from
from controller.classroom.ladder import ladder
from controller.classroom.mission import Answer, Attempt, Mission
from controller.cli.exits import BAD_INPUT, NEEDS_PERSON, Failure, interruptible
from controller.cli.output import say, say_json
from controller.core.errors import RuleError, quoted
from controller.core.notation import find_name
from controller.storage.yaml_reader import read_text


def run_code(id: str, path: Path, table: str | None, as_json: bool) -> None:
    if (found := find_name(id, ladder())) is None:
        cure = "Run 'floorbots missions' to list them."
        raise Failure(BAD_INPUT, f"There is no mission {quoted(id)}. {cure}")
    mission = ladder()[found].mission
    text = read_text(path)
    try:
        answer = answer_from(mission, text)
    except RuleError as error:
        raise Failure(NEEDS_PERSON, str(error)) from error
    attempt = mission.attempt(answer)
    if table is not None:
        _drive(attempt, table, as_json)
    assert answer.code is not None
    if as_json:
        complaint = answer.code.complaint
        result = {"solved": not attempt.miss, "cards": answer.cards}
        more = {"miss": attempt.miss and attempt.miss.say, "printed": answer.code.printed}
        say_json(result | {"error": complaint and complaint._asdict()} | more)
    else:
        _tell_result(mission, answer, attempt)


def _tell_result(mission: Mission, answer: Answer, attempt: Attempt) -> None:
    code, miss = answer.code, attempt.miss
    assert code is not None
    for line in code.printed.splitlines():
        say("".join(filter(str.isprintable, line)))
    board = f" on board {code.board + 1} of {len(mission.boards)}" if mission.other_boards else ""
    say(f"Cards{board}: {', '.join(answer.cards) or 'none'}")
    if miss is None:
        say(f"Solved, with {mission.stars(answer)} of 3 stars.")
    else:
        line_number = code.line_of(miss)
        words = "".join(filter(str.isprintable, miss.say))
        say(f"Line {line_number}: {words}" if line_number else words)


def _drive(attempt: Attempt, table_name: str, as_json: bool) -> None:
    """The table's first robot acts it, and any others make way."""
    from controller.cli.keyboard import Keyboard
    from controller.cli.run_table import empty_table_named
    from controller.motion.faults import NeedsPerson, PleasePut
    from controller.table import simulation
    from controller.table.assignment import EmptyMat, every_robot
    from controller.table.backend import Backend
    from controller.table.table import Table

    config = empty_table_named(table_name)
    robots = every_robot(config)
    if not config.size.holds(max(attempt.first.size.cells())):
        config.fail("mat", cause=f"This mission needs a mat of at least {attempt.first.size}.")
    unattended = Backend.has_own_clock(config, robots)

    async def drive() -> None:
        keyboard = Keyboard(listening=not unattended, as_json=as_json)
        async with Table(config, keyboard).open() as table:
            table.set_game(EmptyMat(config.size), robots)
            await table.connect()
            if table.fleet.unseen:
                await keyboard.confirm(PleasePut(table.fleet.unseen).words)
            await table.perform(attempt.batch(next(iter(robots)), "green"))

    try:
        simulation.run(interruptible(drive()), virtual_time=unattended)
    except NeedsPerson as fault:
        raise Failure(NEEDS_PERSON, str(fault)) from fault
