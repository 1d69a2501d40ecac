"""A whole print kit: what it will take, and its PDFs."""

from typing import Any

from controller.printing.document import Document
from controller.printing.order import Order


def documents(order: Order) -> list[Document]:
    """Nothing is drawn until a document's `render` is called."""
    return []


def estimate(order: Order) -> dict[str, Any]:
    """As JSON, with words as `phrase_json` gives them:

    layout, paper, style, language, size ("6x6"), cell_mm, apron_mm, width_mm, depth_mm, pages,
    documents: [{file, title, pages}], robots: [{name, model, tags, tag_mm}], anchor_mm,
    cameras: {"1080p" and "720p": {place: "above" or "corner", height_mm, highest_mm, tag_px,
    suits}}, warnings: [phrase].
    """
    return {"cell_mm": order.table.mat.cell_mm}
