"""`floorbots solve`: each mission's cheapest programme, and hints for those in the file."""

from typing import Any

from controller.core.errors import listed
from controller.core.notation import as_json
from controller.engine.game import Programme
from controller.games.easy_coding.rules.events import cards_in_words
from controller.games.easy_coding.rules.game import EasyCoding
from controller.games.easy_coding.rules.pieces import ANIMALS, cost_of, written
from controller.games.easy_coding.rules.solver import grade, hint
from controller.storage.game_file import GameFile


def solve(file: GameFile) -> tuple[dict[str, Any], list[str]]:
    game = file.game
    assert isinstance(game, EasyCoding)
    setup, solutions, hints, lines = game.setup, [], list[dict[str, Any]](), []
    missions = setup.missions or [setup.deal(n).mission for n in range(1, len(ANIMALS) + 1)]
    for number, mission in enumerate(missions, start=1):
        best, level = setup.cheapest(mission), grade(setup.board, mission).value
        cost, cards = cost_of(best, setup.rules.count_numbers), written(best)
        solutions.append({"cost": cost, "programme": cards, "grade": level, **mission.to_json()})
        start = solutions[-1]["start"]
        through = f" through {listed(map(str, mission.via))}" if mission.via else ""
        lines.append(f"Mission {number} ({level}): from {start}{through} to {mission.goal}")
        lines.append(f"  {cards_in_words(cost)}: {', '.join(cards) or 'already there'}")
    while input := file.next_input(game):
        if isinstance(input, Programme):
            found = hint(setup.solver(game.mission), setup.cards(input.blocks))
            if not hints:
                lines.append("\nHints")
            about = {"round": game.round, "player": input.player}
            card = found.next_card and str(found.next_card)
            hints.append(about | as_json(found) | {"next_card": card})
            lines.append(f"  Round {game.round}, {input.player}: {found.sentence()}.")
        game, _ = game.step(input)
    return {"missions": solutions, "hints": hints}, lines
