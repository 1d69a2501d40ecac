"""Finds the text on a page that is too small, cut off or covered."""

_FAULTS = """async (smallestPx) => {
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const holds = (outer, it) =>
    it.left >= outer.left - 1 && it.right <= outer.right + 1 &&
    it.top >= outer.top - 1 && it.bottom <= outer.bottom + 1;
  // A line's box is taller than its letters, and may reach into the next line's.
  const letters = ({ left, right, top, bottom, height }) =>
    ({ left, right, top: top + height / 6, bottom: bottom - height / 6 });
  const isUnseen = (it) =>
    it && (getComputedStyle(it).clipPath === "inset(50%)" || isUnseen(it.parentElement));
  const isScrolledAway = (it, line) =>
    it &&
    ((getComputedStyle(it).overflowY === "auto" && !holds(it.getBoundingClientRect(), line)) ||
      isScrolledAway(it.parentElement, line));
  const FRAMES = ".seat-card, .panel, .sentence, .run-sentence, .stopped";
  const COVERS = ".board-name, #notice p, .offline, .sentence-flags p";

  const texts = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { parentElement: element, data } = walker.currentNode;
    const range = new Range();
    range.selectNode(walker.currentNode);
    const lines = [...range.getClientRects()].filter((it) => it.width > 0).map(letters);
    const shown = data.trim() && lines.length && !isUnseen(element);
    const inView = lines.filter((it) => !isScrolledAway(element, it));
    if (shown) texts.push({ element, words: data, lines, inView });
  }
  const faults = texts.length ? [] : ["There is no text."];
  const covers = [...document.querySelectorAll(COVERS)];
  for (const [index, { element, words, lines, inView }] of texts.entries()) {
    const matrix = element.getScreenCTM?.();
    const zoom = matrix ? Math.hypot(matrix.a, matrix.b) : 1;
    const px = parseFloat(getComputedStyle(element).fontSize) * zoom;
    if (px < smallestPx - 0.05) faults.push(`"${words}" is ${px.toFixed(1)} px`);

    const frames = [element.closest(".board-name")?.querySelector("rect")].filter(Boolean);
    for (let it = element; it; it = it.parentElement) {
      if (it.matches(FRAMES) || getComputedStyle(it).overflowY === "hidden") frames.push(it);
    }
    const cuts = (frame) => !lines.every((it) => holds(frame.getBoundingClientRect(), it));
    if (frames.some(cuts)) faults.push(`"${words}" is cut off`);

    const meets = (box) => inView.some((it) => overlap(it, box));
    const other = texts.slice(0, index).find((it) => it.inView.some(meets));
    // A label may lie on the board's own pieces, which have digits.
    const ownPiece = (it) => it.closest(".count");
    if (other && !ownPiece(other.element)) faults.push(`"${words}" overlaps "${other.words}"`);
    const cover = covers.find((it) => !it.contains(element) && meets(it.getBoundingClientRect()));
    if (cover && !ownPiece(element)) faults.push(`"${cover.textContent}" covers "${words}"`);
  }
  return faults;
}"""


def illegible(page, smallest_px):
    return page.evaluate(_FAULTS, smallest_px)
