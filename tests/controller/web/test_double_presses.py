"""A press answers only a question that the person has seen."""

import json

import pytest
from playwright.sync_api import expect

from controller.storage.table_file import load_table
from tests.support.browser import button, hurried
from tests.support.classroom import (
    cell,
    easy_coding,
    expect_turn,
    from_menu,
    heading,
    polygon,
    program_people,
    type_in,
)
from tests.support.console import Refused, running_console
from tests.support.players import Wire, card, centre, expect_programme, sit_down
from tests.support.presses import command, commands_sent, done, double_click, take_places

TURNS = ["left"] * 4
UNPLUGGED = """
mat: {{size: 4x4, cell_mm: 250}}
cameras: []
robots:
  red: {{model: mbot, port: '{folder}/no-port-1', tag: 1}}
  blue: {{model: mbot, port: '{folder}/no-port-2', tag: 2}}
"""


@pytest.mark.long
def test_no_control_hears_the_second_half_of_a_double_press(console, open_page):
    """Each is pressed by mouse, finger and key, and the test only counts what gets through."""
    page = open_page(console.url, "tablet")
    expect(button(page, "Set up Polygon")).to_be_visible()
    page.evaluate("""() => {
        window.heard = [];
        const count = (it) => { it.stopPropagation(); it.preventDefault(); heard.push(it.type); };
        addEventListener("click", count, true);
    }""")

    def press_all():
        controls = page.locator("button:enabled:not(.stop, [data-repeats])").filter(visible=True)
        for control in controls.all():
            control.scroll_into_view_if_needed()
            spot = centre(control)
            page.keyboard.press("Tab")
            control.focus()
            for press in (
                lambda: page.keyboard.press("Enter"),
                lambda: page.mouse.click(**spot),  # noqa: B023
                lambda: page.touchscreen.tap(**spot),  # noqa: B023
            ):
                press()
                with hurried(page):
                    press()
            page.wait_for_function("heard.length >= 3")
            assert len(page.evaluate("heard.splice(0)")) == 3, control.text_content()
        return controls.count()

    assert press_all() >= 6
    console.start(polygon(), entry="pass")
    expect(button(page, "I am Ada")).to_be_visible()
    assert press_all() >= 5


def test_a_double_press_on_a_call_answers_neither_the_next_call_nor_for_a_team(console, open_page):
    console.start(program_people(), table="floor", entry="paper")
    page = open_page(console.url)
    sent = commands_sent(page, "vouch", "ready")
    expect(command(page)).to_contain_text("Comet: stand on")
    double_click(page, button(page, "Done"), command(page).get_by_text("Nova: stand on"))
    assert sent() == ["vouch"]

    page.keyboard.down("Enter")
    expect_turn(page, "Comet")
    page.keyboard.down("Enter")  # it is still held
    page.keyboard.up("Enter")
    with hurried(page):
        page.keyboard.press("Enter")
    assert sent() == ["vouch"]

    with hurried(page):  # a quick typist loses no key
        type_in(page, "Comet", *["ArrowLeft"] * 5)
        expect_turn(page, "Nova")
        page.keyboard.press("Enter")
    assert sent() == ["ready"]
    assert [seat["ready"] for seat in console.teacher.now()["seats"]] == [True, False]


@pytest.mark.long
def test_a_press_just_after_a_slow_screen_has_changed_does_not_count(console, open_page):
    console.start(program_people(), table="floor", entry="paper")
    page = open_page(console.url)
    wire = Wire(page)
    expect(command(page)).to_contain_text("Comet: stand on")
    wire.hold()
    page.keyboard.press("Enter")
    page.evaluate("pressedMs += 1000")
    wire.release()
    expect(command(page)).to_contain_text("Nova: stand on")
    sent = commands_sent(page, "vouch")
    with hurried(page):
        page.keyboard.press("Enter")
    assert sent() == []
    with hurried(page, 700):
        page.keyboard.press("Enter")
    assert sent() == ["vouch"]


def test_an_answer_that_is_slow_to_arrive_does_nothing(console, open_page):
    console.start(program_people(), table="floor", entry="paper")
    page = open_page(console.url)
    wire = Wire(page)
    expect(command(page)).to_contain_text("Comet: stand on")
    wire.hold()
    button(page, "Done").click()
    console.teacher.send("vouch")  # as a script that names no question may
    expect(command(page)).to_contain_text("Nova: stand on")
    wire.release()
    expect(page.get_by_text("not waiting for that")).to_be_visible()
    assert console.teacher.now()["table"]["call"]["who"] == "Nova"


def test_each_answer_may_name_its_question_and_a_stale_one_is_refused(console):
    teacher, rounds = console.teacher, []

    def refused(questions, name, **arguments):
        with pytest.raises(Refused, match="not waiting for that"):
            teacher.send(name, question=questions[name], **arguments)

    console.start(easy_coding("Ada", "Ben"), entry="paper")
    teacher.send("sit", player="Ada")
    for _ in range(2):
        writing = teacher.until_phase("programming")["questions"]
        if rounds:
            refused(rounds[0], "ready", blocks=["right"])
            refused(rounds[0], "begin")
        teacher.send("ready", blocks=["right"], question=writing["ready"])
        teacher.send("sit", player="Ben")
        refused(writing, "ready", blocks=["right"])
        teacher.send("sit", player="Ada")
        teacher.send("begin", question=writing["begin"])
        review = teacher.until_phase("review")["questions"]
        if rounds:
            refused(rounds[0], "mend")
            refused(rounds[0], "next")
        teacher.send("next", question=review["next"])
        rounds.append(writing | review)
    console.start(easy_coding("Ada", "Ben"), entry="paper")
    refused(rounds[0], "begin")


def test_a_double_click_on_ready_does_not_skip_the_look_away(console, open_page):
    console.start(polygon(), entry="pass")
    page = open_page(console.url, "old projector")
    button(page, "I am Ada").click()
    card(page, "Forward").click()
    double_click(page, button(page, "Ready"), button(page, "I am Ben"))
    button(page, "I am Ben").hover()  # where the two buttons lie depends on the window
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    expect(heading(page, "It is Ben's turn")).to_be_visible()
    button(page, "I am Ben").click()
    expect(button(page, "Ready")).to_be_visible()


def test_quick_taps_lay_two_cards_but_take_back_one(console, open_page):
    console.start(polygon())
    page = sit_down(open_page(console.join_url, "small phone"), "Ada")
    with hurried(page):
        for name in "Forward", "Forward", "Turn left":
            card(page, name).tap()
        expect_programme(page, "Forward", "Forward", "Turn left")
        spot = centre(button(page, "Take back card 1: Forward"))
        page.touchscreen.tap(**spot)
        expect_programme(page, "Forward", "Turn left")
        page.touchscreen.tap(**spot)
        spot = centre(button(page, "Ready"))
        page.touchscreen.tap(**spot)
        expect(button(page, "Change my programme")).to_be_visible()
        page.touchscreen.tap(**spot)
    expect_programme(page, "Forward", "Turn left")
    expect(button(page, "Change my programme")).to_be_visible()


def test_a_double_click_says_who_was_hit_but_not_where_the_cube_lies(console, open_page):
    console.start(program_people(), table="floor", entry="paper")
    page = open_page(console.url)
    take_places(page)
    console.hand_in(Comet=["shoot", *TURNS], Nova=[])
    sent = commands_sent(page, "throw", "undo")
    double_click(page, button(page, "Nova"), heading(page, "Where is the cube now?"))
    assert sent() == []
    cell(page, "B4").click()
    expect(command(page)).to_contain_text("Turn to your left")
    double_click(page, button(page, "Undo"), page.get_by_role("dialog"))
    expect(page.get_by_role("dialog")).to_be_visible()
    button(page, "Undo the last turn").dblclick()
    assert sent() == ["throw", "undo"]


def test_a_remedy_is_for_one_robots_trouble_only(open_page, tmp_path):
    path = tmp_path / "table.yaml"
    path.write_text(UNPLUGGED.format(folder=tmp_path), encoding="utf-8")
    with running_console(load_table(path)) as console:
        console.start(polygon(), table="file", entry="paper")
        first = console.teacher.until(lambda it: it["table"]["trouble"])["questions"]["remedy"]
        page = open_page(console.url)
        sent = commands_sent(page, "remedy")
        button(page, "I understand").click()
        double_click(page, button(page, "Carry on with a pretend robot"), heading(page, "blue"))
        assert sent() == ["remedy"]
        with pytest.raises(Refused, match="not waiting for that"):
            console.teacher.send("remedy", choice="simulate", question=first)
        assert console.teacher.now()["table"]["trouble"]["robot"] == "blue"


def test_a_double_click_mends_once_and_plays_again_once(console, open_page):
    page = open_page(console.url)
    button(page, "Play Easy Coding").click()
    expect(button(page, "Ready")).to_be_visible()
    console.teacher.send("settings", speed=50)
    console.teacher.send("begin")
    sent = commands_sent(page, "mend", "draft", "ready", "new", "pause")
    double_click(page, button(page, "Mend and try again"), button(page, "Ready"))
    console.teacher.send("end")
    double_click(page, button(page, "Play again"), button(page, "Pause"))
    assert sent() == ["mend", "new"]


def test_a_double_click_in_the_wizard_answers_for_one_robot_and_leaves_one_step(console, open_page):
    """The test plays the wizard's part, since a real test drive takes a minute."""
    page, line = open_page(console.url), []
    page.route_web_socket("**/socket", lambda it: line.append(it) or it.connect_to_server())
    page.reload()
    expect(button(page, "Set up your robots")).to_be_visible()

    def show(*in_doubt, step="calibrating"):
        robots = [
            {"tag": tag, "colour": name, "name": {"text": name}, "status": "done", "notes": []}
            | {"front_in_doubt": name in in_doubt}
            for tag, name in enumerate(("red", "blue"), 1)
        ]
        wizard = {"step": step, "steps": ["calibrating", "ruler"], "robots": robots, "cameras": []}
        line[-1].send(json.dumps({"type": "state", "wizard": wizard | {"ready": not in_doubt}}))

    def press_twice(name, between, drawn):
        button(page, name).click()
        between()
        expect(drawn).to_be_visible()
        with hurried(page):
            page.mouse.click(**centre(button(page, name)))

    sent = commands_sent(page, "wizard-front", "wizard-next")
    show("red", "blue")
    press_twice("Yes, to its front", lambda: show("blue"), heading(page, "Look at blue"))
    show()
    expect(button(page, "Next")).to_be_enabled()
    press_twice("Next", lambda: show(step="ruler"), page.locator("[aria-current=step]:last-child"))
    assert sent() == ["wizard-front", "wizard-next"]


def test_stop_and_plus_count_every_time(console, open_page):
    console.start(polygon(target=2), entry="paper")
    page = open_page(console.url, real_presses=True)
    sent = commands_sent(page, "stop", "correct")
    from_menu(page, "Correct a score")
    button(page, "One more for Ada").dblclick()
    assert sent() == ["correct"] * 2
    page.keyboard.press("Escape")
    button(page, "STOP").click()
    once = sent()
    button(page, "STOP").dblclick()
    assert sent() == once * 2 != []
    page.keyboard.press("Space")
    page.keyboard.press("Space")
    assert sent() == ["stop"] * 2


def test_enter_confirms_and_never_repeats_the_button_that_was_clicked(console, open_page):
    console.start(program_people(), table="floor", entry="paper")
    page = open_page(console.url)
    sent = commands_sent(page, "vouch", "ready", "play", "pause")
    expect(command(page)).to_contain_text("Comet: stand on")
    button(page, "Menu").click()
    button(page, "Close").click()
    done(page, "Comet: stand on")
    page.get_by_label("Pace").click()
    page.keyboard.press("Escape")
    done(page, "Nova: stand on")
    assert sent() == ["vouch"] * 2

    expect_turn(page, "Comet")
    button(page, "Pause").click()
    page.keyboard.press("Enter")
    expect_turn(page, "Nova")
    assert sent() == ["pause", "ready"]

    button(page, "Play").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    assert sent() == ["play"]


def test_enter_does_not_confirm_a_call_that_is_not_on_the_screen(console, open_page):
    console.start(program_people(), table="floor", entry="paper")
    page = open_page(console.url)
    sent = commands_sent(page, "vouch")
    expect(command(page)).to_contain_text("Comet: stand on")
    from_menu(page, "Correct a position")
    expect(heading(page, "Whose robot")).to_be_focused()
    page.keyboard.press("Enter")
    assert sent() == []


def test_enter_runs_the_cards_after_full_screen_or_the_camera_dialog(children, open_page):
    console = children.console
    console.start(program_people(), entry="camera")
    projector = open_page(f"{console.url}board", "old projector")
    sent = commands_sent(projector, "cards-confirm")
    button(projector, "Full screen").click()
    projector.wait_for_function("document.fullscreenElement")
    projector.keyboard.press("Enter")
    with hurried(projector):
        projector.keyboard.press("Enter")
    assert sent() == ["cards-confirm"]
    assert projector.evaluate("Boolean(document.fullscreenElement)")

    page = open_page(console.url)
    sent = commands_sent(page, "cards-confirm")
    page.locator("button.aiming").click()
    button(page, "Close").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.keyboard.press("Enter")
    assert sent() == ["cards-confirm"]
    expect(page.get_by_role("dialog")).to_have_count(0)
