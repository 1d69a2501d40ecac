"""A real console on loopback, on a thread of the test's process, and a script's line to it."""

import asyncio
import json
import threading
import time
from asyncio import new_event_loop
from contextlib import ExitStack, contextmanager

from websockets.sync.client import connect

from controller.web.server import serving

PATIENCE_S = 60


def wait_for(condition):
    """For what the console's threads do. Asking over a Line this often would be refused."""
    ends_s = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < ends_s
        time.sleep(0.002)


class Refused(Exception):
    def __init__(self, error):
        super().__init__(error["say"]["text"])
        self.code, self.where = error["code"], error["where"]


class Line:
    """One WebSocket. `heard` is every message that it has read."""

    def __init__(self, socket):
        self.socket, self.state, self.heard = socket, {}, []
        self._id = 0

    def send(self, command, **arguments):
        self._id += 1
        self.socket.send(json.dumps({"id": self._id, "do": command, **arguments}))
        while (message := self.read()).get("id") != self._id:
            pass
        if "error" in message:
            raise Refused(message["error"])
        return message["result"]

    def read(self):
        self.heard.append(self.socket.recv(PATIENCE_S))
        message = json.loads(self.heard[-1])
        if message["type"] == "state":
            self.state |= message
        return message

    def now(self):
        self.send("ping")
        return self.state

    def until(self, test):
        """The first state from now on that passes."""
        ends_s = time.monotonic() + PATIENCE_S
        self.now()
        while not test(self.state):
            assert time.monotonic() < ends_s, self.state
            self.read()
        return self.state

    def until_phase(self, *phases):
        return self.until(lambda state: state["match"] and state["match"]["phase"] in phases)


class RunningConsole:
    """`url` ends in a slash. `inside` is the Console, and `teacher` a facilitator's Line."""

    def __init__(self, inside, loop, stack):
        self.inside, self.loop, self._stack = inside, loop, stack
        self.url, self.code = inside.listener.url, inside.seating.code
        self.socket_url = self.url.replace("http", "ws") + "api/v1/socket"
        self.join_url = f"{self.url}join#{self.code}"
        self.teacher = self.line(facilitator=True)

    def line(self, **hello):
        socket = connect(self.socket_url, proxy=None, max_size=None, max_queue=None)
        line = Line(self._stack.enter_context(socket))
        if hello:
            line.send("hello", **hello)
        return line

    def seat(self, player):
        line = self.line(code=self.code)
        line.token = line.send("join", player=player)["token"]
        return line

    def start(self, game, table="screen", entry="devices", speed=50, call_s=0):
        """`game` is a game file as a dict. Each call waits for the test, unless it sets a pace."""
        self.teacher.send("settings", speed=speed, call_s=call_s)
        self.teacher.send("new", game=game, table=table, entry=entry)

    def hand_in(self, **programmes):
        for player, blocks in programmes.items():
            self.teacher.send("sit", player=player)
            self.teacher.send("ready", blocks=blocks)
        self.teacher.send("sit", player=None)


@contextmanager
def on_a_thread(life):
    """Enters an async context on a loop of its own. Gives what it gives, and that loop."""
    loop = new_event_loop()  # not the one in virtual time that a PretendRoom puts in its place
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()

    def call(job):
        return asyncio.run_coroutine_threadsafe(job, loop).result(PATIENCE_S)

    try:
        entered = call(life.__aenter__())
        try:
            yield entered, loop
        finally:
            call(life.__aexit__(None, None, None))
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


@contextmanager
def running_console(table=None, cards_camera=None, port=0):
    life = serving(table, port, lan=False, cards_camera=cards_camera)
    with on_a_thread(life) as (inside, loop), ExitStack() as stack:
        yield RunningConsole(inside, loop, stack)
