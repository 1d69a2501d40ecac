"""What children do on a tablet that is on missions, and what their teacher does, for page tests."""

from playwright.sync_api import expect

from controller.classroom.ladder import ladder
from tests.support.browser import button

# A run's scenes follow each other on timers of under a second, and tests need not watch them.
_NO_WAITING = """() => {
  const later = setTimeout;
  window.setTimeout = (job, ms, ...rest) => later(job, ms < 1000 ? 0 : ms, ...rest);
}"""


def make_class(laptop, name, pasted, count):
    """From the dialog that lists the classes."""
    button(laptop, "New class").click()
    laptop.get_by_label("Name of the class").fill(name)
    laptop.get_by_label("Paste the list").fill(pasted)
    button(laptop, f"Save these names ({count})").click()
    expect(laptop.get_by_role("heading", name=name, exact=True)).to_be_visible()


def say_who(tablet, *names):
    for name in names:
        button(tablet, name).tap()
    button(tablet, "That's me!").tap()
    expect(tablet.locator(".mission-pick")).to_be_visible()
    hurry(tablet)
    return tablet


def hurry(tablet):
    tablet.evaluate(_NO_WAITING)


def lay_cards(tablet, *cards):
    """By their words in game files. A number is a card of its own."""
    for card in cards:
        word, _, number = card.rpartition(" ")
        for block in (word, number) if number.isdecimal() else (card,):
            tablet.locator(f'.palette [data-block="{block}"]').last.tap()


def expect_mission(tablet, title):
    expect(button(tablet, f"{title}. Choose another mission")).to_be_visible()


def run_afresh(tablet, *cards):
    button(tablet, "Start again").tap()
    lay_cards(tablet, *cards)
    button(tablet, "Go!").tap()


def expect_stars(tablet, count):
    expect(tablet.locator(".earned-stars").get_by_label(f"{count} of 3 stars")).to_be_visible()


def expect_advice(tablet, words):
    expect(tablet.locator("fb-editor").get_by_role("status")).to_contain_text(words)


def give_best_answer(tablet, id):
    """To the mission that has just been opened, with nothing but taps."""
    mission = ladder()[id].mission
    best = mission.best
    if mission.best_code:
        tablet.get_by_label("Your Python").fill(mission.best_code)
        button(tablet, "Go!").tap()
        return
    if mission.asks_for_cell:
        tablet.locator(f'[data-cell="{best.cell}"][role=button]').tap()
        return
    if built := best.preparation:
        tablet.locator(".door").tap()
        if built.when:
            tablet.locator(".sensors button").nth(int(built.when == "obstacle-ahead")).tap()
        lay_cards(tablet, *built.alpha, *built.do)
        tablet.locator("fb-workshop footer button").tap()
        expect(tablet.locator("fb-workshop")).to_have_count(0)
    lying = tablet.locator(".tray button.lying")
    while lying.count():
        lying.last.tap()
    lay_cards(tablet, *best.cards)
    tablet.locator(".actions .main").tap()
