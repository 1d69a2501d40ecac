"""The cheapest answer to a mission, by a search that shares no code with the rules or the solver.

It reads a mission's game file, and follows the manual's rules for one robot alone on a board.
"""

import heapq
from functools import cache
from itertools import count, pairwise, product

WAYS = {"north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)}
ARROWS = {"up": (0, 1), "right": (1, 0), "down": (0, -1), "left": (-1, 0)}
SIGNS = {"^": (0, 1), ">": (1, 0), "v": (0, -1), "<": (-1, 0)}
MOVES = ("forward", "backward", "left", "right")


def cheapest(start, moves, is_done, below=99):
    """Dijkstra's search. Gives the cost and the cards, or None if none costs less than `below`."""
    order = count()
    queue, seen = [(0, 0, start, ())], set()
    while queue:
        cost, _, state, cards = heapq.heappop(queue)
        if is_done(state):
            return cost, cards
        if state not in seen:
            seen.add(state)
            for price, card, after in moves(state):
                if cost + price < below and after not in seen:
                    heapq.heappush(queue, (cost + price, next(order), after, (*cards, card)))
    return None


def moved(at, way, card):
    (x, y), (east, north) = at, way
    return {
        "forward": ((x + east, y + north), way),
        "backward": ((x - east, y - north), way),
        "left": (at, (-north, east)),
        "right": (at, (north, -east)),
    }[card]


def cell(name):
    return ord(name[0]) - ord("A"), int(name[1:]) - 1


def to_the_animal(game, *, numbers=True, turning=True):
    columns, rows = map(int, game["board"]["size"].split("x"))
    free = set(product(range(columns), range(rows))) - set(map(cell, game["board"]["obstacles"]))
    (mission,) = game["missions"]
    start, _, facing = mission["start"].partition(" ")
    cards = (MOVES if turning else MOVES[:2]) if facing else ARROWS
    most = 9 if numbers and game["level"] == "challenge" else 1

    def moves(state):
        for card in cards:
            at, way, stones = state
            for repeats in range(1, most + 1):
                if facing:
                    at, way = moved(at, way, card)
                else:
                    at, _ = moved(at, ARROWS[card], "forward")
                if at not in free:
                    break
                stones -= {at}
                yield min(repeats, 2), f"{card} {repeats}".removesuffix(" 1"), (at, way, stones)

    first = cell(start), WAYS.get(facing), frozenset(map(cell, mission["via"]))
    return cheapest(first, moves, lambda it: it[0] == cell(mission["goal"]) and not it[2])


class Delivery:
    """A state is the robot's cell and way, its three bays, and the items that lie about.

    If it is `strict`, as a mission is, a block that does nothing ends the run. A game allows it.
    """

    def __init__(self, game, *, strict=True, chargers=True):
        rows = [line.split() for line in reversed(game["board"]["map"].strip().splitlines())]
        signs = [
            ((x, y), sign)
            for y, row in enumerate(rows)
            for x, word in enumerate(row)
            for sign in word.split(",")
        ]
        self.trees = {at for at, sign in signs if sign == "#"}
        self.free = {at for at, _ in signs} - self.trees
        self.chargers = {at for at, sign in signs if sign == "+" and chargers}
        ((start, way),) = [(at, SIGNS[sign]) for at, sign in signs if sign in SIGNS]
        self.homes = {(at, sign[1:-1]) for at, sign in signs if sign[0] == "["} | {(start, "*")}
        items = frozenset((at, it) for at, it in signs if it == "*" or len(it) == 3)
        self.first = start, way, (None,) * 3, items
        self.energy = game["rules"].get("energy", 7)
        self.blocks = (*MOVES, "collect", *(f"unload {bay}" for bay in "abc"[: len(items)]))
        self.strict = strict
        self.after = cache(self._after)

    def is_done(self, state):
        return not state[3] and not any(state[2])

    def _after(self, state, block):
        at, way, bays, items = state
        if self.is_done(state):
            return state
        in_vain = None if self.strict else state
        if block in MOVES:
            at, way = moved(at, way, block)
            return (at, way, bays, items) if at in self.free else in_vain
        if block == "collect":
            item = next((it for it in items if it[0] == at), None)
            if item is None or all(bays):
                return in_vain
            bay = bays.index(None)
            return at, way, (*bays[:bay], item[1], *bays[bay + 1 :]), items - {item}
        bay = "abc".index(block[-1])
        if bays[bay] is None:
            return in_vain
        if (at, bays[bay]) not in self.homes:
            return None  # laying it down elsewhere never helps a robot that has three bays
        return at, way, (*bays[:bay], None, *bays[bay + 1 :]), items

    def _run(self, state, blocks):
        for block in blocks:
            state = state and self.after(state, block)
        return state

    def _senses(self, state, sensor):
        at, way, _, items = state
        if sensor == "object-under":
            return any(it[0] == at for it in items)
        return moved(at, way, "forward")[0] in self.trees

    def with_(self, alpha=(), when=None, do=(), below=99):
        """A full battery outlasts any answer, so energy is followed only if there is less."""
        cards = {it: (it,) for it in self.blocks} | {"alpha": alpha}
        counts_energy = self.energy < 7

        def moves(state):
            robot, slot, energy, was_flat = state
            if slot == 0:
                was_flat = energy == 0
            if slot == 2:  # a round with a third block costs one, which is paid before it begins
                if was_flat is True:
                    return
                energy -= was_flat is not None
            if when and self._senses(robot, when):
                robot = self._run(robot, do)
            for card, blocks in cards.items():
                if blocks and (after := self._run(robot, blocks)):
                    if not counts_energy:
                        yield 1, card, (after, 1, 7, False)
                    elif after[0] in self.chargers:
                        yield 1, card, (after, (slot + 1) % 4, 7, was_flat or None)
                    else:
                        yield 1, card, (after, (slot + 1) % 4, energy, was_flat)

        built = len(alpha) + len(do)
        first = self.first, 0, self.energy, False
        found = cheapest(first, moves, lambda it: self.is_done(it[0]), below - built)
        return found and (found[0] + built, found[1])

    def best(self, parts=()):
        """The cost, the main programme and what was built, of all that these parts allow."""

        def lists(lengths):
            return [(), *(it for n in lengths for it in product(self.blocks, repeat=n))]

        # A function of one block, or one with a turn that it takes back, never saves a block.
        functions = [
            it
            for it in lists((2, 3))
            if not {("left", "right"), ("right", "left")} & set(pairwise(it))
        ]
        events = [(None, ())]
        if "event" in parts:
            events += product(("object-under", "obstacle-ahead"), lists((1, 2))[1:])
        best = None
        for alpha in functions if "alpha" in parts else [()]:
            for when, do in events:
                built = {"alpha": alpha, "when": when, "do": do}
                if found := self.with_(**built, below=best[0] if best else 99):
                    best = *found, built
        return best
