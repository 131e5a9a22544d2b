// Build elements. Strings become text nodes, so a label is never read as markup.

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, any>} Attributes `onclick` and the like are listeners. */

/**
 * Set attributes. Null, undefined and false remove one.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const name in attributes) {
    const value = attributes[name];
    if (value == null || value === false) element.removeAttribute(name);
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === true) element.toggleAttribute(name, true);
    else write(element, name, `${value}`);
  }
  return element;
}

/**
 * Replace an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  const present = nodes(children);
  if (present.every((child) => typeof child === "string")) patchChildren(element, present);
  else element.replaceChildren(...present);
  return element;
}

/**
 * Like `fill`, but it alters the elements that are there until they match, and the browser styles
 * and lays out only what differs. Listeners are not carried over, so use it on what has none.
 * @param {Element} element
 * @param {(Child | Child[])[]} children
 */
export function retouch(element, ...children) {
  patchChildren(element, nodes(children));
}

/** @param {(Child | Child[])[]} children */
function nodes(children) {
  const present = children.flat().filter((child) => child != null && child !== false);
  return present.map((child) => (child instanceof Node ? child : `${child}`));
}

/** @param {Element} element @param {(Node | string)[]} wanted */
function patchChildren(element, wanted) {
  let old = element.firstChild;
  for (const node of wanted) {
    const next = old?.nextSibling ?? null;
    const text = node instanceof Text ? node.data : node;
    if (!old) element.append(node);
    else if (old instanceof Text && typeof text === "string") {
      if (old.data !== text) old.data = text;
    } else if (old instanceof Element && node instanceof Element && old.tagName === node.tagName) {
      patch(old, node);
    } else old.replaceWith(node);
    old = next;
  }
  while (old) {
    const next = old.nextSibling;
    old.remove();
    old = next;
  }
}

/** @param {Element} old @param {Element} model */
function patch(old, model) {
  for (const name of old.getAttributeNames()) {
    if (!model.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const name of model.getAttributeNames()) write(old, name, model.getAttribute(name) ?? "");
  Object.assign(old, model); // what a script has noted on it, as `about` does
  patchChildren(old, [...model.childNodes]);
}

/**
 * Writing even the same value again would cost a new style and paint.
 * @param {Element} element @param {string} name @param {string} value
 */
function write(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = set(document.createElement(tag), attributes);
  element.append(...nodes(children));
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  element.append(...nodes(children));
  return element;
}

/**
 * Grow or shrink `parent` to `count` children, keeping those it has, and with them the focus.
 * @template {Element} E
 * @param {Element} parent
 * @param {number} count
 * @param {(index: number) => E} make
 */
export function keep(parent, count, make) {
  while (parent.childElementCount > count) parent.lastElementChild?.remove();
  for (let index = parent.childElementCount; index < count; index++) parent.append(make(index));
  return /** @type {E[]} */ ([...parent.children]);
}

/**
 * Make one of `items` the group's only stop for the Tab key, and focus it if asked.
 * @param {(HTMLElement | SVGElement)[]} items
 * @param {number} index
 */
export function rove(items, index, focus = false) {
  const chosen = items[Math.max(0, Math.min(index, items.length - 1))];
  for (const item of items) write(item, "tabindex", item === chosen ? "0" : "-1");
  if (focus) chosen?.focus();
}

/** A test of whether any of its arguments differs from the last time, to skip needless work. */
export function changeDetector() {
  /** @type {unknown[]} */
  let last = [];
  return (/** @type {unknown[]} */ ...now) => {
    const hasChanged = now.some((value, index) => value !== last[index]);
    last = now;
    return hasChanged;
  };
}

/** @type {WeakMap<Element, ReturnType<typeof changeDetector>>} */
const detectors = new WeakMap();

/** Whether these values differ from the last that were given for this element. */
export function differs(/** @type {Element} */ element, /** @type {unknown[]} */ ...values) {
  const hasChanged = detectors.get(element) ?? changeDetector();
  detectors.set(element, hasChanged);
  return hasChanged(...values);
}

/** Each arrow key's direction: right and up are positive. @type {Record<string, number[]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
