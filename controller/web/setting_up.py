"""The wizard as the console holds it: closed, at its first question, or at work on a table."""

import asyncio
import importlib
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from controller.core.errors import RuleError, not_offered
from controller.core.phrase import Phrase, phrase_json
from controller.core.tasks import cancel_all, first_of
from controller.storage.errors import FileError
from controller.storage.fault_report import save_fault_report
from controller.web.kept_table import KeptTable
from controller.web.refusals import explained

if TYPE_CHECKING:
    from controller.flashing.checklist import Checklist
    from controller.storage.room_choice import RoomChoice
    from controller.storage.table_file import TableConfig
    from controller.wizard.draft import TableDraft
    from controller.wizard.flow import Flow

_FIRST_QUESTION = {"step": "use", "connected": False, "stopped": False, "trouble": None}
_GLANCE_S = 1.0
_STOP_AFTER_S = 5.0  # with no page, and so no STOP button; a reload is quicker
_LET_GO_AFTER_S = 120.0  # time to find the icon and open the page again


class SettingUp:
    """The console calls `open`, `begin`, `mend` and `close` one at a time."""

    def __init__(self, on_change: Callable[[], None], is_attended: Callable[[], bool]) -> None:
        self.view: Mapping[str, Any] | None = None
        """The state's `wizard`."""
        self.flow: Flow | None = None
        """While it is at work. It belongs to its table's loop."""
        self._on_change = on_change
        self._is_attended = is_attended
        self._task: asyncio.Task[None] | None = None
        self._microbits: Checklist | None = None
        """Real ones stay prepared when the wizard is left."""

    async def open(self) -> None:
        await self._leave_table()
        self._show(_FIRST_QUESTION)

    async def begin(
        self, use: str, choice: "RoomChoice | None" = None, mending: "TableConfig | None" = None
    ) -> None:
        await asyncio.to_thread(importlib.import_module, "controller.web.wizard_json")
        from controller.wizard.draft import TableDraft, Use, table_for

        await self._leave_table()
        draft = TableDraft(table_for(Use(use), choice), Use(use), mending=mending)
        if draft.use is not Use.PRACTICE:
            draft.microbits = self._microbits = self._microbits or draft.microbits
        begun = asyncio.Event()
        self._task = asyncio.create_task(self._run(draft, begun))
        self._task.add_done_callback(lambda _: begun.set())
        await begun.wait()

    async def mend(self, table: "TableConfig") -> None:
        use = "robots" if table.practice_room is None else "practice"
        await self.begin(use, table.room_choice, table)

    async def close(self, kept: KeptTable) -> None:
        """Real robots that it has just saved are `kept` connected for their first game."""
        flow = self.flow
        if flow and flow.step.name == "play" and flow.connected and flow.draft.table.config.is_real:
            async with flow.draft.table.open() as table:
                await self._leave_table()
                await flow.draft.hand_over()
                await kept.keep(table)
        await self._leave_table()
        self._show(None)

    @property
    def holds_devices(self) -> bool:
        """Whether a real camera or robot may be open."""
        if (flow := self.flow) is None or not flow.draft.table.config.is_real:
            return False
        return flow.connected or any(it.snapshot for it in flow.draft.table.localizer.feeds)

    def stop(self) -> None:
        if self.flow:
            self.flow.draft.table.tell(self.flow.stop)

    async def ask(self, order: Callable[["Flow"], object]) -> Any:
        """The view that results has been shown by the time this returns."""
        if self.flow is None:
            raise not_offered()
        try:
            return await self.flow.draft.table.call(partial(self.flow.carry_out, order))
        except asyncio.CancelledError:
            if (caller := asyncio.current_task()) and caller.cancelling():
                raise
            raise not_offered() from None  # the wizard was left meanwhile
        except (RuleError, FileError):
            raise
        except Exception as fault:
            await self._leave_table()
            self._start_over(explained(fault))
            raise

    async def _run(self, draft: "TableDraft", begun: asyncio.Event) -> None:
        from controller.web.wizard_json import wizard_json
        from controller.wizard.flow import Flow

        def hear(view: Mapping[str, Any]) -> None:
            begun.set()
            if self.flow is flow and view != self.view:
                self._show(view)

        try:
            async with draft.table.open() as table:
                send = table.to_caller(hear)
                self.flow = flow = Flow(draft, lambda it: send(wizard_json(it)))
                try:
                    await first_of([table.call(flow.work), self._until_deserted()])
                finally:
                    self.flow = None
        except Exception as fault:
            save_fault_report(fault)
            self._start_over(explained(fault))
        else:
            self._start_over(Phrase("Nobody was here, so the camera and the robots were let go."))

    async def _until_deserted(self) -> None:
        alone_s = 0.0
        while alone_s < _LET_GO_AFTER_S:
            await asyncio.sleep(_GLANCE_S)
            alone_s = 0.0 if self._is_attended() else alone_s + _GLANCE_S
            if alone_s >= _STOP_AFTER_S:
                self.stop()

    async def _leave_table(self) -> None:
        self.stop()
        self.flow = None
        if self._task:
            await cancel_all([self._task])

    def _start_over(self, why: str) -> None:
        self._show(_FIRST_QUESTION | {"trouble": {"say": phrase_json(why)}})

    def _show(self, view: Mapping[str, Any] | None) -> None:
        self.view = view
        self._on_change()
