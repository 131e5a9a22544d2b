// A slide show. Each click goes to a widget that has a step to take, or else to the next
// fragment, or else to the next slide.
import { mountWidgets } from "./cells.js";
import { fit } from "./fit.js";
import { presenter } from "./presenter.js";

/** @type {(within: ParentNode, selector: string) => HTMLElement[]} */
const all = (within, selector) => [.../** @type {any} */ (within.querySelectorAll(selector))];

const slides = all(document, ".slide");
const [counter] = all(document, ".counter");
const notes = presenter(onKey);
let [at, fragment] = [0, 0];

/** @param {number} slide @param {number} shown The last of its fragments to show. */
function show(slide, shown = 0) {
  at = Math.max(0, Math.min(slide, slides.length - 1));
  slides.forEach((each, index) => (each.hidden = index !== at));
  const fragments = all(slides[at], ".fragment");
  fragment = Math.min(shown, fragments.length - 1);
  fragments.forEach((each, index) => each.classList.toggle("to-come", index > fragment));
  counter.textContent = `${at + 1} / ${slides.length}`;
  document.body.classList.toggle("at-start", at === 0);
  history.replaceState(null, "", `#${at + 1}`);
  notes.show(counter.textContent, slides[at], slides[at + 1]);
  fit(slides[at]);
}

/** @param {number} by 1 or -1. */
function move(by) {
  const fragments = all(slides[at], ".fragment");
  const widgets = all(fragments[fragment], ".widget > .hc-widget");
  const takesStep = (/** @type {HTMLElement} */ widget) =>
    !widget.dispatchEvent(new CustomEvent("hcteach:step", { detail: { by }, cancelable: true }));
  if ((by > 0 ? widgets : widgets.reverse()).some(takesStep)) return;
  if (fragments[fragment + by]) show(at, fragment + by);
  else if (slides[at + by]) show(at + by, by > 0 ? 0 : Infinity);
}

const blank = () => document.body.classList.toggle("blank");
const fullScreen = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen();

/** @type {Record<string, () => unknown>} */
const COMMANDS = {
  PageDown: () => move(1),
  PageUp: () => move(-1),
  Home: () => show(0),
  End: () => show(Infinity),
  b: blank,
  ".": blank,
  f: fullScreen,
  F5: fullScreen, // a clicker's "start" button
  n: notes.open,
};
/** Keys that a widget's controls use too. @type {Record<string, string>} */
const SHARED = {
  ArrowRight: "PageDown",
  ArrowDown: "PageDown",
  " ": "PageDown",
  ArrowLeft: "PageUp",
  ArrowUp: "PageUp",
};

// A control keeps those keys only if it was reached by Tab, so a mouse click never traps a clicker.
let isTabbing = false;
addEventListener("pointerdown", () => (isTabbing = false), true);

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const target = /** @type {HTMLElement} */ (event.target);
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (key === "Tab" || key === "Escape") isTabbing = key === "Tab";
  const isInControl = target.matches("[type=text]") || (isTabbing && target !== document.body);
  if (isInControl && !key.startsWith("Page")) return;
  const command = COMMANDS[key === " " && event.shiftKey ? "PageUp" : (SHARED[key] ?? key)];
  if (!command) return;
  event.preventDefault();
  event.stopPropagation();
  (document.body.classList.contains("blank") ? blank : command)();
}

const showAddressed = () => show((parseInt(location.hash.slice(1)) || 1) - 1);
await mountWidgets();
addEventListener("keydown", onKey, true);
addEventListener("hashchange", showAddressed);
addEventListener("resize", () => fit(slides[at]));
for (const button of all(document, "[data-key]"))
  button.addEventListener("click", COMMANDS[button.dataset.key ?? ""]);
const redrawn = new MutationObserver(() => fit(slides[at]));
for (const slide of slides) {
  redrawn.observe(slide, { subtree: true, childList: true, characterData: true });
  slide.addEventListener("toggle", () => fit(slide), true);
  slide.addEventListener("load", () => fit(slide), true);
}
showAddressed();
