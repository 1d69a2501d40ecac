"""A class's report as a file for a spreadsheet."""

import csv
import io
from collections.abc import Sequence

from controller.classroom.ladder import stages
from controller.classroom.report import ReportRow
from controller.core.phrase import Phrase
from controller.printing.language import translated


def report_csv(rows: Sequence[ReportRow], language: str) -> bytes:
    """Every count has a column of its own, since a spreadsheet would take 3/6 for a date."""
    counts = {
        "tried": Phrase("Missions tried"),
        "solved": Phrase("Missions solved"),
        "first_try": Phrase("Right at the first try"),
        "stars": Phrase("Stars"),
        "hints": Phrase("Hints"),
    }
    headings = [Phrase("Child"), Phrase("Days"), Phrase("Last day")] + [
        Phrase("{stage}: {measure}", stage=stage.title, measure=measure)
        for stage in stages().values()
        for measure in (*counts.values(), Phrase("Usual mistake"))
    ]
    text = io.StringIO()
    # Where the decimal mark is a comma, spreadsheets expect semicolons between cells.
    writer = csv.writer(text, delimiter="," if language == "en" else ";")
    writer.writerow(translated(it, language) for it in headings)
    for row in rows:
        cells = [_as_text(row.pupil.name), len(row.days), max(row.days, default="")]
        for result in (row.stages[name] for name in stages()):
            mistake = result.usual_mistake
            cells += [getattr(result, it) for it in counts]
            cells.append(translated(mistake.words, language) if mistake else "")
        writer.writerow(cells)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads accents


def _as_text(name: str) -> str:
    """A spreadsheet takes a name such as =Ada for a formula, and 007 for a number."""
    return name if name[0].isalpha() else f"'{name}"
