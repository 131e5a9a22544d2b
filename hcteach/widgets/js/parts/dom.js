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
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || value === false) element.removeAttribute(name);
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === true) element.toggleAttribute(name, true);
    // Writing even the same value again would cost a new style and paint.
    else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, value);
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
  const present = children.flat().filter((child) => child != null && child !== false);
  const isSameText =
    present.length === 1 && !element.childElementCount && present[0] === element.textContent;
  if (isSameText) return element;
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : `${child}`)));
  return element;
}

/**
 * Like `fill`, but a child that looks the same stays, which spares laying its text out again.
 * Only for what has no listeners, since an equal node may have others.
 * @param {Element} element
 * @param {(Child | Child[])[]} children
 */
export function retouch(element, ...children) {
  const nodes = children.flat().filter((child) => child instanceof Node);
  while (element.childNodes.length > nodes.length) element.lastChild?.remove();
  nodes.forEach((node, index) => {
    const old = element.childNodes[index];
    if (!old) element.append(node);
    else if (!old.isEqualNode(node)) old.replaceWith(node);
  });
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(set(element, attributes), ...children);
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
  for (const item of items) set(item, { tabindex: item === chosen ? 0 : -1 });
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

/** Each arrow key's direction: right and up are positive. @type {Record<string, number[]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
