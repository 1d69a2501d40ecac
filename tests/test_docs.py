import json
import os
import re
from pathlib import Path
from urllib.parse import unquote

import pytest

ROOT = Path(__file__).parents[1]
MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
MOST_WORDS = 33_800
SOURCE_FOLDERS = (
    "bundle calibration controller drivers examples floorbots simulators tests vision .ci"
)
SOURCE_SUFFIXES = {".py", ".js", ".html", ".json", ".yaml", ".toml", ".ino", ".cmd", ".command", ""}
RECORDINGS = [ROOT / "tests/pinned", ROOT / "tests/stored"]


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them from headings."""
    found = []
    for heading in re.findall(r"(?m)^#+ +(.+)$", prose(page)):
        text = re.sub(r"\]\([^)]*\)", "", heading).strip().lower()
        found.append(re.sub(r"[^\w\- ]", "", text).replace(" ", "-"))
    repeats = [f"{it}-{number}" for it in found for number in range(1, found.count(it))]
    return {*found, *repeats}


def links(page):
    """Each relative link or image, as the file that it names and the anchor in that file."""
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    found = re.findall(r"\]\(([^)\s]+)", text) + re.findall(r'\b(?:src|href)="([^"]+)"', text)
    parts = [unquote(it).partition("#") for it in found if not re.match(r"[a-z]+:", it)]
    return [(Path(os.path.normpath(page.parent / (path or page))), at) for path, _, at in parts]


def exists(target, anchor):
    return target.exists() and (not anchor or anchor in anchors(target))


def sources():
    nested = [it for folder in SOURCE_FOLDERS.split() for it in (ROOT / folder).rglob("*")]
    for path in [*ROOT.iterdir(), *nested]:
        recorded = any(path.is_relative_to(it) for it in RECORDINGS)
        if path.is_file() and path.suffix in SOURCE_SUFFIXES and not recorded:
            yield path


@pytest.mark.parametrize(
    "page", [*MANUAL, ROOT / "CHANGELOG.md"], ids=lambda it: it.relative_to(ROOT).as_posix()
)
def test_every_relative_link_and_image_leads_somewhere(page):
    assert [link for link in links(page) if not exists(*link)] == []


def test_the_index_lists_every_page():
    index = ROOT / "docs/README.md"
    assert set(MANUAL) - {target for target, _ in links(index)} == {index, ROOT / "README.md"}


def test_every_image_is_shown():
    shown = {target for page in MANUAL for target, _ in links(page)}
    assert set((ROOT / "docs/images").glob("[!.]*")) - shown == set()


def test_every_page_that_the_source_names_exists():
    mention = re.compile(r"\b(docs[/\\][\w/\\-]+\.md)(?:#([\w-]+))?")
    named = [
        (source, ROOT / path.replace("\\", "/"), anchor)
        for source in sources()
        for path, anchor in mention.findall(source.read_text("utf-8", errors="replace"))
    ]
    assert ROOT / "start-windows.cmd" in {source for source, _, _ in named}
    assert [it for it in named if not exists(*it[1:])] == []


@pytest.mark.parametrize("name", ["lesson-screen", "lesson-mat", "lesson-floor", "set-up", "class"])
def test_a_guide_names_buttons_as_the_screens_do(name):
    """Bold words that end no sentence are the screens' own."""
    catalogue = json.loads((ROOT / "controller/web/static/languages/de.json").read_text("utf-8"))
    shown = {re.sub(r".*\|", "", it).replace("{minutes}", "30") for it in catalogue}
    bold = re.findall(r"\*\*(.+?)\*\*", " ".join(prose(ROOT / f"docs/teachers/{name}.md").split()))
    assert len(bold) > 5
    assert [it for it in bold if it not in shown and it[-1] not in ".,"] == []


def test_the_manual_keeps_to_its_length():
    """Words are counted as `wc -w` counts them."""
    assert sum(len(page.read_text("utf-8").split()) for page in MANUAL) <= MOST_WORDS
