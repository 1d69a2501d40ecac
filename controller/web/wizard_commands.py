"""The set-up wizard's commands. Only a page on the laptop itself may give them.

The wizard brings OpenCV, so its steps are imported only once it is at work.
"""

import asyncio
import base64
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from controller.core.errors import RuleError, unknown, within
from controller.doctor import checks
from controller.doctor.running import RunningConsole
from controller.web import planning, switching
from controller.web.console import Console
from controller.web.dispatch import for_facilitator
from controller.web.tables import saved_as

if TYPE_CHECKING:
    from controller.wizard.flow import Flow


_Side = Annotated[int, Field(ge=1, le=26)]
_Share = Annotated[float, Field(ge=0, le=1)]


@for_facilitator
async def wizard_open(console: Console) -> None:
    await switching.open_wizard(console)


@for_facilitator
async def wizard_close(console: Console) -> None:
    await switching.close_wizard(console)


@for_facilitator
def wizard_models() -> dict[str, Any]:
    from controller.storage.room_choice import MOST_ROBOTS
    from drivers.registry import BUILT_IN

    return {
        "models": {name: it.profile.title for name, it in BUILT_IN.items()},
        "most": MOST_ROBOTS,
    }


@for_facilitator
async def wizard_use(
    console: Console,
    use: Literal["robots", "children", "practice"],
    robots: list[str] | None = None,
    floor: Literal["bare", "own-grid", "printed"] = "bare",
) -> None:
    from controller.storage.room_choice import RoomChoice, RoomFloor, parse_model

    with within("robots"):
        models = tuple(map(parse_model, robots or ()))
    await switching.open_wizard(
        console, use, None if robots is None else RoomChoice(models, RoomFloor(floor))
    )


@for_facilitator
async def wizard_mend(console: Console, table: str) -> None:
    await console.read_tables()
    await switching.mend_table(console, table)


@for_facilitator
async def wizard_mended(console: Console) -> None:
    await console.wizard.ask(lambda flow: flow.save_mended())
    await console.read_tables()
    await switching.close_wizard(console)


@for_facilitator
async def wizard_next(console: Console, step: str) -> None:
    await console.wizard.ask(lambda flow: flow.next(step))


@for_facilitator
async def wizard_back(console: Console, step: str) -> None:
    await console.wizard.ask(lambda flow: flow.back(step))


@for_facilitator
async def wizard_again(console: Console) -> None:
    await console.wizard.ask(lambda flow: flow.again())


@for_facilitator
async def wizard_go_on(console: Console) -> None:
    await console.wizard.ask(lambda flow: flow.go_on())


@for_facilitator
async def wizard_picture(
    console: Console, camera: int, small: bool = False
) -> Mapping[str, Any] | None:
    if (flow := console.wizard.flow) is None:
        return None
    from controller.web.picture import wizard_picture_json

    return await wizard_picture_json(flow.draft, camera, small)


@for_facilitator
async def wizard_cameras(console: Console, cameras: list[int]) -> None:
    await console.wizard.ask(lambda flow: flow.camera.choose(cameras))


@for_facilitator
async def wizard_phone(
    console: Console,
    address: Annotated[str, Field(max_length=500)],
    name: Annotated[str, Field(max_length=100)] = "",
    password: Annotated[str, Field(max_length=100)] = "",
) -> None:
    await console.wizard.ask(lambda flow: flow.camera.add_phone(address, name, password))


@for_facilitator
async def wizard_grid(
    console: Console,
    columns: _Side,
    rows: _Side,
    cell_mm: Annotated[float, Field(ge=10, le=5000)] | None = None,
) -> None:
    await console.wizard.ask(lambda flow: flow.mat.set_grid(columns, rows, cell_mm))


@for_facilitator
async def wizard_floor(console: Console, task: Literal["sheets", "tape", "taps"]) -> None:
    await console.wizard.ask(lambda flow: flow.mat.begin(task))


@for_facilitator
async def wizard_corners(
    console: Console, corners: Annotated[list[tuple[_Share, _Share]], Field(max_length=4)]
) -> None:
    await console.wizard.ask(lambda flow: flow.mat.tap(corners))


@for_facilitator
async def wizard_turn(console: Console) -> None:
    await console.wizard.ask(lambda flow: flow.mat.turn())


@for_facilitator
async def wizard_sheet(console: Console, tag: int, cell: tuple[int, int] | None = None) -> None:
    await console.wizard.ask(lambda flow: flow.mat.place(tag, cell))


@for_facilitator
async def wizard_sheets_again(console: Console) -> None:
    await console.wizard.ask(lambda flow: flow.mat.start_over())


@for_facilitator
async def wizard_kit(console: Console, text: str) -> None:
    await console.wizard.ask(lambda flow: flow.mat.take_from_kit(text))


@for_facilitator
async def wizard_crowns(console: Console, size_mm: Annotated[int, Field(ge=1, le=1000)]) -> None:
    await console.wizard.ask(lambda flow: flow.crowns.set_size(size_mm))


@for_facilitator
async def wizard_buggies(console: Console, program: str, change: int) -> None:
    await console.wizard.ask(lambda flow: flow.microbits.add(program, change))


@for_facilitator
async def wizard_flash_begin(console: Console) -> None:
    await console.wizard.ask(lambda flow: flow.microbits.begin())


@for_facilitator
async def wizard_flash_choose(console: Console, afresh: bool = False) -> None:
    await console.wizard.ask(lambda flow: flow.microbits.choose_again(afresh=afresh))


@for_facilitator
async def wizard_flash(console: Console, seq: int) -> None:
    await console.wizard.ask(lambda flow: flow.microbits.replace(seq))


@for_facilitator
async def microbit_file(program: str) -> dict[str, str]:
    from controller.flashing.hexfile import microbit_hex
    from drivers.line.programs import DEFAULT_CHANNEL, ROLES

    if program not in ROLES:
        raise RuleError(unknown(program, "a micro:bit program", ROLES), "program")
    content = await asyncio.to_thread(microbit_hex, program, DEFAULT_CHANNEL)
    return {"type": "application/octet-stream", "base64": base64.b64encode(content).decode("ascii")}


@for_facilitator
async def wizard_blinking(console: Console, seq: int, tag: int | None = None) -> None:
    await console.wizard.ask(lambda flow: flow.robots.blinking.answer(seq, tag))


@for_facilitator
async def wizard_built(
    console: Console, seq: int, values: dict[str, str | float] | None = None
) -> None:
    await console.wizard.ask(lambda flow: flow.robots.built(seq, values))


@for_facilitator
async def wizard_enough(console: Console) -> None:
    await console.wizard.ask(lambda flow: flow.robots.enough.set())


@for_facilitator
async def wizard_front(console: Console, tag: int, arrow_at_front: bool) -> None:
    await console.wizard.ask(lambda flow: flow.calibrating.set_front(tag, arrow_at_front))


@for_facilitator
async def wizard_measure(console: Console, seq: int, answer: str) -> None:
    await console.wizard.ask(lambda flow: flow.measure(seq, answer))


@for_facilitator
async def wizard_save(console: Console, name: str, replace: bool = False) -> None:
    name = name.strip()
    planning.check_name(name, "name")

    async def save(flow: "Flow") -> str:
        table = saved_as(flow.saving.save(name, replace))
        await flow.next("save")
        return table

    table = await console.wizard.ask(save)
    await console.read_tables()
    console.tables.choose(table)
    console.tables.note_set_up(table)
    console.changed()


@for_facilitator
async def examine(console: Console) -> list[dict[str, Any]]:
    has_devices = console.playing is not None or console.wizard.holds_devices
    running = RunningConsole(console.listener.port, console.listener.lan, has_devices)
    return checks.findings_json(await checks.examine(console=running))
