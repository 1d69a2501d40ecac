"""`floorbots read`: the programmes that are laid with paper cards in one picture."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from controller.cards.game_cards import GameCards, cards_of, known_paper
from controller.cards.mission import NO_CARDS, MissionReading, in_mm, mission_cards, read_mission
from controller.cards.programmes import read
from controller.cards.readings import Readings, Remark, SeatReading
from controller.cli.look import frames
from controller.cli.output import say, say_json, tell
from controller.core.errors import RuleError
from controller.core.notation import as_json
from controller.engine.game import Game
from controller.storage.game_file import load_game
from vision.detector import mirror, mirror_px
from vision.paper.finder import PaperFinder
from vision.paper.sight import SMALLEST_TAG_PX, LooseCard, PaperSight
from vision.recognition import MatRecognition
from vision.search import Search
from vision.sightings import Image
from vision.tracker import Tracker

_NO_PANEL = (
    "No panel is in this picture. Show a whole one from `floorbots print`, sharp, and so near "
    f"that its tags are {SMALLEST_TAG_PX:.0f} pixels wide or more."
)
_NO_MAT = "Mission cards are in the picture, but no printed mat. Show all of it, with its tags."


def read_picture(path: Path, game_path: Path, as_json: bool) -> None:
    file = load_game(game_path)
    try:
        game, cards = file.game, cards_of(file.game)
    except RuleError as error:
        file.fail("game", cause=str(error))
    image = next(frames(path))
    sight = PaperFinder(known_paper()).look(image)
    readings = read(game, sight)
    mat = _mission(game, image, sight)
    if as_json:
        say_json(_as_json(readings, mat))
    else:
        for line in _in_words(cards, readings, mat):
            say(line)
    if not sight.panels and mat == NO_CARDS:
        (tell if as_json else say)(_NO_PANEL)


def _mission(game: Game, image: Image, sight: PaperSight) -> MissionReading:
    if not (signs := mission_cards(game, sight.loose)):
        return NO_CARDS
    height, width = image.shape[:2]
    if sight.mirrored:
        image, flip = mirror(image), partial(mirror_px, width_px=width)
        signs = [LooseCard(it.card, flip(it.corners), flip(it.middle)) for it in signs]
    recognition = MatRecognition((width, height))
    recognition.update(Search().everywhere(image), 0.0)
    mat = recognition.mat
    model = Tracker(mat, {}).track(image, 0.0).model if mat else None
    if mat is None or model is None:  # beside a panel they are spares
        return MissionReading(question=None if sight.panels else _NO_MAT)
    return read_mission(game, [in_mm(it, model) for it in signs], mat.cell_mm)


def _as_json(readings: Readings, mat: MissionReading) -> dict[str, Any]:
    everyone = readings.players.values()
    sure = [it for it in everyone if not it.questions]
    questions = [_remark(each, it.player) for it in everyone for each in it.questions]
    notes = [_remark(each, it.player) for it in everyone for each in it.notes]
    extras = {
        "functions": {it.player: it.functions.as_in_file for it in sure if it.functions},
        "mission": as_json(mat.mission),
        "questions": questions + ([_remark(Remark(mat.question))] if mat.question else []),
        "faults": [_remark(it.fault, it.player) for it in everyone if it.fault],
        "notes": notes + [_remark(Remark(it)) for it in readings.notes],
    }
    programmes = {it.player: it.blocks for it in sure if it.blocks is not None}
    return {"programmes": programmes} | {key: value for key, value in extras.items() if value}


def _remark(remark: Remark, player: str | None = None) -> dict[str, Any]:
    part, number = remark.where or (None, None)
    return {"player": player, "part": part, "number": number, "text": str(remark.text)}


def _in_words(cards: GameCards[Any], readings: Readings, mat: MissionReading) -> Iterator[str]:
    if cards.mission and mat.mission:
        yield f"Mission: {cards.mission.in_words(mat.mission)}"
    if mat.question:
        yield f"Mission: {mat.question}"
    for reading in readings.players.values():
        yield from _reading_in_words(cards, reading)
    yield from readings.notes


def _reading_in_words(cards: GameCards[Any], reading: SeatReading) -> Iterator[str]:
    if reading.questions:
        yield f"{reading.player}: not sure"
    elif reading.blocks is None:
        yield f"{reading.player}: no programme"
    else:
        yield f"{reading.player}: {', '.join(reading.blocks) or 'no cards'}"
    if reading.functions:
        rows = reading.functions.rows.items()
        yield from (f"  {name}: {', '.join(blocks)}" for name, blocks in rows if blocks)
    yield from (f"  Question: {it.text}" for it in reading.questions)
    if fault := reading.fault:
        card = f" ({cards.slot_word(fault.where).lower()})" if fault.where else ""
        yield f"  Fault{card}: {fault.text}"
    yield from (f"  Note: {it.text}" for it in reading.notes)
