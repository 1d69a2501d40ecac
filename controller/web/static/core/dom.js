// Views are functions from state to plain descriptions, which `render` patches into the page.
// Nothing here parses markup, so a name can only ever be text.

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = new Set(["value", "checked", "selected"]);

/**
 * Describe an element: h("button.big", {onclick, disabled: true}, "Go").
 *
 * `key` keeps an element the same one when its siblings change. `onx` listens, `.x` sets a
 * property, `style` is an object, and anything else is an attribute. False and null leave an
 * attribute or a child out, except that `aria-x: false` is written. Children may be nested lists.
 */
export function h(selector, props, ...children) {
  if (props == null || props.constructor !== Object || props.tag) {
    return h(selector, {}, props, ...children);
  }
  const [tag, ...classes] = selector.split(".");
  const named = [classes, props.class].flat().filter(Boolean).join(" ");
  return { tag, key: props.key, props: { ...props, key: null, class: named || null }, children };
}

/**
 * Make `parent`'s children match the descriptions, keeping focus, scrolling and transitions. An
 * element that was appended in some other way, such as a dialog's STOP, is left where it is.
 */
export function render(parent, ...children) {
  const wanted = children.flat(Infinity).filter((it) => it != null && it !== false && it !== "");
  const spare = grouped(parent.childNodes);
  const nodes = wanted.map((child) => spare.get(kindFor(child))?.shift() ?? create(child, parent));
  for (const node of [...spare.values()].flat()) node.remove();
  nodes.forEach((node, index) => {
    const child = wanted[index];
    if (child.tag) patch(node, child);
    else if (node.data !== String(child)) node.data = child;
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index]);
  });
}

/** A web component that draws `view()` whenever `update` is called or its `data` is set. */
export class Component extends HTMLElement {
  #data;
  #due = false;

  get data() {
    return this.#data;
  }

  set data(data) {
    this.#data = data;
    this.update();
  }

  connectedCallback() {
    this.update();
  }

  /** Many calls in one task draw once. `drawn()`, if there is one, is called afterwards. */
  update() {
    if (this.#due) return;
    this.#due = true;
    queueMicrotask(() => {
      this.#due = false;
      if (!this.isConnected) return;
      render(this, this.view());
      this.drawn?.();
    });
  }
}

const kindOf = (node) => (node instanceof Element ? node.described?.kind : "text");
const kindFor = (child) => (child.tag ? `${child.tag} ${child.key ?? ""}` : "text");

function grouped(nodes) {
  const groups = new Map();
  for (const node of nodes) {
    const kind = kindOf(node);
    if (groups.has(kind)) groups.get(kind).push(node);
    else if (kind) groups.set(kind, [node]);
  }
  return groups;
}

function create(child, parent) {
  if (!child.tag) return document.createTextNode(child);
  const inPicture = child.tag === "svg" || parent.namespaceURI === SVG;
  return inPicture ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

function patch(element, child) {
  const before = element.described?.props ?? {};
  element.described = { kind: kindFor(child), props: child.props };
  // A component draws its own children. A select needs its options before its value.
  if (!(element instanceof Component)) render(element, child.children);
  for (const name of Object.keys({ ...before, ...child.props })) {
    assign(element, name, child.props[name], before[name], name in before);
  }
}

function assign(element, name, value, was, known) {
  if (name.startsWith("on")) {
    const listener = (event) => element.described.props[name]?.(event);
    if (!known) element.addEventListener(name.slice(2), (element[`_${name}`] ??= listener));
  } else if (name.startsWith(".")) {
    element[name.slice(1)] = value;
  } else if (LIVE_PROPERTIES.has(name) && name in element) {
    // What is being typed is left alone, unless the view has changed its mind.
    const typing = element === document.activeElement && name === "value" && value === was;
    if (!typing && String(element[name]) !== String(value ?? "")) element[name] = value ?? "";
  } else if (name === "style") {
    for (const rule of Object.keys({ ...was, ...value })) {
      element.style.setProperty(rule, value?.[rule] ?? "");
    }
  } else if (value !== was) {
    const spoken = name.startsWith("aria-");
    if (value == null || (value === false && !spoken)) element.removeAttribute(name);
    else element.setAttribute(name, value === true && !spoken ? "" : value);
  }
}
