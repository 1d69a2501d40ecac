"""What the benchmark watches the console with: Chromium if it can, and else a bare socket."""

import asyncio
import json
import shutil
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Protocol

from controller.bench.client import ApiClient

if TYPE_CHECKING:
    from playwright.async_api import Page

Shown = list[tuple[float, list[int]]]
"""Each time, on the wall clock, with how many blocks every seat was then shown to have laid."""

_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
# The timer after an animation frame runs once that frame has been drawn.
_NOTE_EACH_FRAME = """async () => {
  const { watch } = await import("/static/core/link.js");
  window.shown = [];
  watch(({ seats, cards }) => {
    const laid = cards?.panels.map((it) => it.blocks?.length ?? 0) ?? seats?.map((it) => it.laid);
    if (laid) requestAnimationFrame(() => setTimeout(() => shown.push([Date.now() / 1000, laid])));
  });
}"""
_OPEN_CODE = """async ([mission, lines]) => {
  const { send, state } = await import("/static/core/link.js");
  await send("missions-join", { children: [state.classroom.children.at(-1).id] });
  await send("mission-open", { mission });
  await send("mission-code", { mission, lines });
}"""
# From the click until the frame in which the robot sets off. The run is then broken off.
_TIME_A_RUN = """async () => {
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const robot = () => document.querySelector("fb-board .figure").style.translate;
  const [before, began] = [robot(), performance.now()];
  document.querySelector(".python-actions .main").click();
  while (robot() === before) await frame();
  const took = performance.now() - began;
  document.querySelector(".python-view [aria-pressed=true]").click();
  await frame();
  return took;
}"""


class Viewer(Protocol):
    name: str

    async def open_first_page(self, url: str) -> None:
        """Returns when a game can be started."""

    async def open_board(self, url: str) -> None: ...

    async def shown(self) -> Shown: ...

    async def open_code(self, url: str, room: str, mission: str, code: str) -> None:
        """As the class's last child."""

    async def run_code_ms(self) -> float: ...


class _Browser:
    name = "Chromium"

    def __init__(self, page: "Page") -> None:
        self._page = page

    async def open_first_page(self, url: str) -> None:
        await self._page.goto(url)
        await self._page.locator("fb-home button.go:enabled").first.wait_for()

    async def open_board(self, url: str) -> None:
        await self._page.goto(f"{url}board")
        await self._page.locator("fb-board").first.wait_for()
        await self._page.evaluate(_NOTE_EACH_FRAME)

    async def shown(self) -> Shown:
        shown: Shown = await self._page.evaluate("shown")
        return shown

    async def open_code(self, url: str, room: str, mission: str, code: str) -> None:
        await self._page.goto(f"{url}join#{room}")
        await self._page.locator("fb-names").wait_for()
        await self._page.evaluate(_OPEN_CODE, [mission, code.split("\n")])
        await self._page.locator("fb-python").wait_for()

    async def run_code_ms(self) -> float:
        return float(await self._page.evaluate(_TIME_A_RUN))


class _Socket:
    name = "a socket, with no browser"

    def __init__(self, lines: AsyncExitStack) -> None:
        self._lines = lines
        self._shown: Shown = []
        self._reading: asyncio.Task[None] | None = None

    async def open_first_page(self, url: str) -> None:
        async with ApiClient.to(url, facilitator=True) as line:
            await line.send("catalogue")

    async def open_board(self, url: str) -> None:
        async def read() -> None:
            async with ApiClient.to(url, facilitator=True) as line:
                opened.set()
                async for text in line.socket:
                    line.state |= json.loads(text)
                    self._shown.append((time.time(), _laid(line.state)))

        opened, self._shown = asyncio.Event(), []
        self._reading = asyncio.create_task(read())
        await opened.wait()

    async def shown(self) -> Shown:
        if self._reading:
            self._reading.cancel()
        return self._shown

    async def open_code(self, url: str, room: str, mission: str, code: str) -> None:
        self._coder = line = await self._lines.enter_async_context(ApiClient.to(url, code=room))
        await line.send("missions-join", children=[line.state["classroom"]["children"][-1]["id"]])
        await line.send("mission-open", mission=mission)
        await line.send("mission-code", mission=mission, lines=code.split("\n"))

    async def run_code_ms(self) -> float:
        began_s = time.perf_counter()
        await self._coder.send("mission-try")
        return 1000 * (time.perf_counter() - began_s)


def _laid(state: Mapping[str, Any]) -> list[int]:
    if state["cards"]:
        return [len(it["blocks"] or ()) for it in state["cards"]["panels"]]
    return [seat["laid"] for seat in state["seats"]]


@asynccontextmanager
async def best_viewer() -> AsyncIterator[Viewer]:
    program = next(filter(None, map(shutil.which, _BROWSERS)), None)
    if not (program and find_spec("playwright")):
        async with AsyncExitStack() as lines:
            yield _Socket(lines)
        return
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program)
        yield _Browser(await browser.new_page(viewport={"width": 1920, "height": 1080}))
        await browser.close()
