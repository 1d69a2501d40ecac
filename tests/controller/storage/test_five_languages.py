import re
import unicodedata

import pytest

from controller.core.errors import RuleError
from controller.core.phrase import phrase_json
from controller.engine.registry import GAMES
from controller.engine.vocabulary import Vocabulary
from controller.games.easy_coding.rules.pieces import Arrow, Card, Level, parse_cards, written
from controller.games.easy_coding.rules.words import ARROW_NAMES
from controller.games.polygon.rules.pieces import BLOCKS, PILES, SENSORS
from controller.games.polygon.rules.words import block_word
from controller.games.program_people.rules.cards import CARDS
from controller.games.program_people.rules.words import CARD_WORDS
from controller.storage.game_file import load_game
from tests.controller.storage.writing import EXAMPLES, refusal, steps, write
from tests.tools import catalogue

ARROWS = Vocabulary(Arrow, "an arrow", ARROW_NAMES)
VOCABULARIES = (BLOCKS, PILES, SENSORS, ARROWS, CARDS)


def stored(path):
    """All that a journal would hold."""
    file = load_game(path)
    return file.setup, [(i.to_json(), [it.to_json() for it in e]) for i, _, e in steps(file)]


def test_the_german_example_is_stored_exactly_as_the_english_one():
    assert stored(EXAMPLES / "polygon-deutsch.yaml") == stored(EXAMPLES / "polygon-1.yaml")


@pytest.mark.parametrize(
    ("text", "english", "other"),
    [
        (
            """{game: polygon, level: 3, rules: {stock: {%s: 5}}, rounds: [Ada: [%s]],
            players: [{name: Ada, alpha: [%s], event: {when: %s, do: [%s]}}]}""",
            ("unload", "alpha, unload a", "forward, left", "opponent-behind", "laser"),
            ("Abladen", "alfa, décharger a", "avanti, gauche", "adversaire derrière", "láser"),
        ),
        (
            "{game: easy-coding, level: challenge, players: [name: Ada], rounds: [Ada: [%s]]}",
            ("up 3, down 2, left 2, right, up 4, left 9",),
            ("su 3, giù2, à gauche-2, Derecha, 'Nach oben, 4-mal', izquierda 9 veces",),
        ),
        (
            """{game: program-people, rules: {free_cards: true, deck: {%s: 4}},
            players: [name: Ada, name: Ben], rounds: [Ada: [%s]]}""",
            ("forward 3", "forward 2, u-turn, backward, place, shoot"),
            ("avanzar 3", "vorwärts 2, demi tour, atrás, posa, werfen"),
        ),
    ],
    ids=["polygon", "easy-coding", "program-people"],
)
def test_a_file_in_any_mixture_of_languages_is_stored_in_english(tmp_path, text, english, other):
    assert stored(write(tmp_path, text % other)) == stored(write(tmp_path, text % english))


@pytest.mark.parametrize(
    ("word", "spellings"),
    [
        ("backward", "RÜCKWÄRTS, rueckwaerts, ruckwarts, ARRIERE, Atras"),
        ("backward", unicodedata.normalize("NFD", "rückwärts, arrière")),
        ("laser", "schießen, SCHIESSEN, LASER ABFEUERN, lancer laser, Fire-Laser"),
        ("left", "LINKS DREHEN, TOURNER A GAUCHE, tourner_à_gauche, turn left"),
        ("unload c", "ABLADEN C, DÉCHARGER-C, decharger  c"),
    ],
)
def test_case_accents_and_hyphens_do_not_matter(word, spellings):
    assert {BLOCKS.parse(text) for text in spellings.split(", ")} == {word}


def test_either_apostrophe_will_do():
    assert SENSORS.parse("c\N{RIGHT SINGLE QUOTATION MARK}è qualcosa sotto di me") == "object-under"


@pytest.mark.parametrize("language", ["en", *catalogue.LANGUAGES])
def test_the_names_on_the_consoles_cards_are_accepted(language):
    def shown(template):
        return template.split("|")[-1] if language == "en" else catalogue.read(language)[template]

    games = {ARROWS: "easy-coding", CARDS: "program-people"}
    for vocabulary in VOCABULARIES:
        blocks = GAMES[games.get(vocabulary, "polygon")].looks.blocks
        for word in vocabulary.words:
            assert vocabulary.parse(shown(blocks[word].name.template)) == word
    thrice = shown("{arrow}, {count} times").format(arrow=shown("arrow|Left"), count=3)
    assert written(parse_cards([thrice], Level.CHALLENGE)) == ("left 3",)


@pytest.mark.parametrize("language", catalogue.LANGUAGES)
def test_the_names_in_the_consoles_sentences_are_accepted(language):
    namers = {
        BLOCKS: block_word,
        PILES: block_word,
        ARROWS: lambda it: Card(it).word,
        CARDS: CARD_WORDS.get,
    }
    for vocabulary, name in namers.items():
        for word in vocabulary.words:
            said = catalogue.translated(phrase_json(name(word)), catalogue.read(language))
            assert vocabulary.parse(name(word)) == vocabulary.parse(said) == word


def test_the_manuals_table_is_true_and_has_every_word():
    manual = (EXAMPLES.parent / "docs/reference/files.md").read_text("utf-8")
    section = manual.partition("### Names in five languages")[2].partition("\n## ")[0]
    rows = dict(re.findall(r"^\| `(.+)` \| (.+) \|$", section, re.MULTILINE))
    for vocabulary in VOCABULARIES:
        for word in vocabulary.words:
            stem, space, ending = word.partition(" ")
            names = [name + space + ending for name in rows[stem].split(" | ")]
            assert list(map(vocabulary.parse, names)) == [word] * 4


def test_no_name_can_have_two_meanings():
    with pytest.raises(ValueError, match="two meanings"):
        Vocabulary(["up", "south"], "a way", {"up": ("su",), "south": ("sü",)})


@pytest.mark.parametrize(
    ("slip", "guess"),
    [("vorwerts", "vorwärts"), ("avansar", "avanzar"), ("racogli", "raccogli"), ("lfet", "left")],
)
def test_a_slip_gets_a_suggestion_in_its_own_language(slip, guess):
    with pytest.raises(RuleError, match=f"Did you mean '{guess}'"):
        BLOCKS.parse(slip)


def test_one_pile_in_two_languages_is_given_twice(tmp_path):
    text = "game: polygon\nplayers: [name: Ada]\nrules:\n  stock:\n    wait: 1\n    warten: 2"
    error = refusal(load_game, write(tmp_path, text))
    assert (error.line, "given twice" in error.cause) == (6, True)
