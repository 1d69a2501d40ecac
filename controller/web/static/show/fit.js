// A projector cannot scroll, so what is too long for its box is drawn smaller.

const SHRINK = 0.93;
const SMALLEST = 0.35;
const fitted = new WeakMap();

/**
 * Lower `box`'s `--fit` until its contents fit. It grows again only when its size or its
 * `data-fit` changes, so that words do not jump about from one move to the next.
 */
export function fit(box) {
  const occasion = `${box.offsetWidth} ${box.offsetHeight} ${box.dataset.fit}`;
  const before = fitted.get(box);
  let scale = before?.occasion === occasion ? before.scale : 1;
  box.style.setProperty("--fit", scale);
  while (scale > SMALLEST && overflows(box)) box.style.setProperty("--fit", (scale *= SHRINK));
  fitted.set(box, { occasion, scale });
}

const overflows = (box) =>
  box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
