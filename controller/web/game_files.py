"""Serves each game's web folder, and the two files of each page that depend on the games.

A page's generated script loads the games' modules, and gives them the facts that Python holds. Its
generated style sheet joins all of its sheets, because every request makes the page slower to load.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import quote

from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from controller.core.phrase import phrase_json
from controller.core.seat_colours import EMBLEMS, SEAT_COLOURS, paled
from controller.engine.game_type import GameType
from controller.engine.looks import Look
from controller.storage.installation import starter
from controller.web.planning import youngest_first

_TINT = 0.18  # A seat's background has this share of its colour, on white.
_FILES_BY_PAGE = {
    "projector": ("game", "play"),
    "player": ("game", "play", "editor", "rules"),
    "console": ("game", "play", "editor", "rules", "form", "term"),
}
"""The scripts of each game that a page needs. static/core/games.js says what they hold."""


def game_routes() -> Iterator[BaseRoute]:
    """For the games that are registered now."""
    games = youngest_first()
    for page, files in _FILES_BY_PAGE.items():
        script = _script(games, files)
        styles = _joined(f"styles/pages/{page}.css") + _styles(games)
        yield Route(f"/generated/{page}.js", Response(script, media_type="text/javascript"))
        yield Route(f"/generated/{page}.css", Response(styles, media_type="text/css"))
    for game in games:
        if game.web_folder.is_dir():
            yield Mount(f"/games/{game.name}", StaticFiles(directory=game.web_folder))


def _script(games: list[GameType], files: Sequence[str]) -> str:
    lines = [
        'import { addGame, seatLooks } from "/static/core/games.js";',
        'import { starter } from "/static/core/language.js";',
        f"starter.typed = {json.dumps(starter())};",
    ]
    for number, game in enumerate(games):
        own = {it: f"{it}{number}" for it in files if (game.web_folder / f"{it}.js").is_file()}
        lines += (f'import * as {own[it]} from "/games/{quote(game.name)}/{it}.js";' for it in own)
        modules = ", ".join(f"{file}: {module}" for file, module in own.items())
        lines.append(f"addGame({json.dumps(_facts(game))}, {{ {modules} }});")
    seats = {"colours": list(SEAT_COLOURS), "emblems": EMBLEMS}
    return "\n".join([*lines, f"Object.assign(seatLooks, {json.dumps(seats)});"])


def _facts(game: GameType) -> dict[str, Any]:
    def named(looks: Mapping[str, Look]) -> dict[str, Any]:
        return {
            key: {"name": phrase_json(it.name), "sprite": it.sprite} for key, it in looks.items()
        }

    return {
        "name": game.name,
        "title": phrase_json(game.title),
        "ages": game.ages,
        "oneAtATime": game.rules.one_at_a_time,
        "faceUp": game.rules.face_up,
        "hasCards": find_spec(f"{game.package}.cards") is not None,  # importing it would be slow
        "hasArt": (game.web_folder / "art.svg").is_file(),
        "blocks": named(game.looks.blocks),
        "features": named(game.looks.features),
        "themes": {name: theme._asdict() for name, theme in game.looks.themes.items()},
    }


def _joined(sheet: str) -> str:
    """With the text of each sheet that it imports in place of the import."""
    text = (Path(__file__).with_name("static") / sheet).read_text("utf-8")
    return re.sub(r'@import "/static/(.+)";', lambda found: _joined(found[1]), text)


def _styles(games: list[GameType]) -> str:
    colours = " ".join(
        f"--{name}: {it.ink}; --{name}-tint: {paled(it.ink, _TINT)};"
        for name, it in SEAT_COLOURS.items()
    )
    sheets = (game.web_folder / "style.css" for game in games)
    own = (sheet.read_text("utf-8") for sheet in sheets if sheet.is_file())
    return "\n".join([f":root {{ {colours} }}", *own])
