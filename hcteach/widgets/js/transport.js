// Forward, back, scrub and play.
import { button, enable, icon, slider } from "hcteach/controls.js";
import { fill, html, set } from "hcteach/dom.js";

/** @import { Ui } from "hcteach/shell.js" */

const ICONS = {
  first: "M3 3h2v10H3zM13 3v10L6 8z",
  last: "M11 3h2v10h-2zM3 3v10l7-5z",
  back: "M10 2l1.5 1.5L7 8l4.5 4.5L10 14 4 8z",
  next: "M6 2L4.5 3.5 9 8l-4.5 4.5L6 14l6-6z",
  play: "M4 2.5v11L13.5 8z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
};
const PLAY_MS = { whole: 20_000, least: 80, most: 1400 };

/** Controls for the synced trait `step`. @param {Ui} ui */
export function transport(ui) {
  let last = 0;
  let timer = 0;
  const now = () => Math.min(ui.get("step"), last);

  /** Whether there is such a step to go to. @param {number} step */
  function go(step) {
    const isThere = step >= 0 && step <= last;
    if (isThere) ui.set("step", step);
    return isThere;
  }
  function jump(/** @type {number} */ step) {
    pause();
    return go(step);
  }
  function pause() {
    clearInterval(timer);
    timer = 0;
    showPlaying();
  }
  function start() {
    go(now() < last ? now() + 1 : 0);
    const wait = Math.max(PLAY_MS.least, Math.min(PLAY_MS.whole / last, PLAY_MS.most));
    timer = setInterval(() => (go(now() + 1) && now() < last) || pause(), wait);
    showPlaying();
  }
  function showPlaying() {
    const name = timer ? "Pause" : "Play";
    if (play.textContent === name) return;
    fill(play, icon(timer ? ICONS.pause : ICONS.play), name);
  }

  const named = (/** @type {string} */ name) => ({ "aria-label": name, title: name });
  const first = button(icon(ICONS.first), () => jump(0), named("To the start"));
  const back = button(icon(ICONS.back), () => jump(now() - 1), named("Back"));
  const next = button("Next", () => jump(now() + 1), { class: "hc-primary" });
  next.append(icon(ICONS.next));
  const end = button(icon(ICONS.last), () => jump(last), named("To the end"));
  const play = button(null, () => (timer ? pause() : start()), { class: "hc-play" });
  const scrubber = slider("Step", { min: 0, max: 0 }, jump);
  const buttons = html("div", { class: "hc-buttons" }, first, back, next, end, play);
  buttons.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by) jump(now() + by);
    if (by) event.preventDefault();
  });
  showPlaying();
  ui.watch("step");
  ui.onClicker((by) => jump(now() + by));
  ui.onClose(pause);

  return {
    element: html("div", { class: "hc-row hc-transport" }, buttons, scrubber.element),
    jump,
    pause,
    /** Returns the step to draw. @param {number} count */
    show(count) {
      last = count;
      set(scrubber.input, { max: last });
      set(scrubber.element, { style: `--digits: ${2 * `${last}`.length}` });
      scrubber.show(now(), `${now()} of ${last}`);
      for (const control of [first, back]) enable(control, now() > 0);
      for (const control of [next, end]) enable(control, now() < last);
      return now();
    },
  };
}
