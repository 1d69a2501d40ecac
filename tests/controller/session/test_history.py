"""What a draft looks up about the game so far, however long that is."""

from controller.engine.game import NextTurn, Programme, Withdraw
from controller.session.drafts import Drafts
from controller.session.history import History
from controller.session.undo import last_turn
from controller.web.planning import read_plan

GAME = read_plan({"game": "easy-coding", "players": [{"name": "Ada"}, {"name": "Ben"}]}).game


def played(*inputs):
    history = History(GAME)
    for input in inputs:
        history.add(input)
    return history


def test_only_rounds_and_turns_are_looked_at_for_an_undo():
    dithering = [Programme("Ada", ("up",)), Withdraw("Ada")] * 50
    history = played(*dithering, Programme("Ada", ("up",)), Programme("Ben", ("left",)), NextTurn())
    assert list(history.undo_points(103)) == [102, 101]
    assert [history.can_undo(it) for it in (101, 102)] == [False, True]
    assert [last_turn(history, it) for it in (102, 103)] == [None, 102]
    assert list(History(GAME, history.steps).undo_points(103)) == [102, 101]


def test_what_was_undone_cannot_be_undone_again():
    history = played(Programme("Ada", ("up",)), Programme("Ben", ("left",)), NextTurn())
    history.rewind(1)
    history.add(Withdraw("Ada"))
    assert not history.can_undo(2)


def test_later_drafts_are_found_whether_written_or_restored():
    drafts, second = Drafts(), played(Programme("Ada", ()), Programme("Ben", ())).game
    drafts.write(second, "Ada", ["up"])
    drafts.write(GAME, "Ada", ["down"])
    assert (drafts.later(GAME, "Ada"), drafts.later(GAME, "Ben")) == ((("up",),), ())
    drafts.keep({(4, "Ada"): ("left",)})
    assert drafts.later(second, "Ada") == (("left",),)
