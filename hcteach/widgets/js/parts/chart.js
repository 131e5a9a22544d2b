// An SVG that fills its box at one unit per pixel, with scales, axes and the clusters' look.
import { html, svg } from "./dom.js";

/** @typedef {{width: number, height: number, em: number}} Size `em` is the size of its text. */
/** @typedef {((value: number) => number) & {invert: (pixel: number) => number}} Scale */
/** @typedef {[number, string][]} Ticks */

/**
 * `draw` is called on `redraw()`, and whenever the box changes size.
 * @param {string} label
 * @param {(size: Size) => void} draw
 */
export function chart(label, draw) {
  const canvas = svg("svg", { role: "group", "aria-label": label });
  const element = html("div", { class: "hc-chart" }, canvas);
  /** @type {Size | undefined} */
  let size;
  let hasContent = false;
  new ResizeObserver(
    ([
      {
        contentRect: { width, height },
      },
    ]) => {
      if (!width || !height) return;
      size = { width, height, em: parseFloat(getComputedStyle(canvas).fontSize) };
      if (hasContent) draw(size);
    },
  ).observe(element);
  return {
    element,
    canvas,
    redraw() {
      hasContent = true;
      if (size) draw(size);
    },
    /** Where the pointer is, even in a page that is scaled. @param {MouseEvent} event */
    pointer: (event) =>
      new DOMPoint(event.clientX, event.clientY).matrixTransform(canvas.getScreenCTM()?.inverse()),
  };
}

/**
 * @param {number[]} domain
 * @param {number[]} range
 * @returns {Scale}
 */
export function scale([low, high], [start, end]) {
  const ratio = (end - start) / (high - low);
  return Object.assign((/** @type {number} */ value) => crisp(start + (value - low) * ratio), {
    invert: (/** @type {number} */ pixel) => low + (pixel - start) / ratio,
  });
}

/**
 * Multiples of `step` between two pixels, thinned out until they are `gap` pixels apart.
 * @param {Scale} along
 * @param {number[]} range
 * @param {number} step
 * @param {number} gap
 * @returns {Ticks}
 */
export function ticksEvery(along, range, step, gap) {
  const [low, high] = range.map(along.invert).sort((a, b) => a - b);
  const stride = step * Math.ceil(gap / Math.abs(along(low + step) - along(low)));
  const first = Math.ceil(low / stride);
  return Array.from({ length: Math.floor(high / stride) - first + 1 }, (_, index) => {
    const value = Number(((first + index) * stride).toPrecision(12));
    return [value, `${value}`];
  });
}

/**
 * An axis along the left or bottom of a plot. Its title sits at the edge of the chart.
 * @param {"left" | "bottom"} side
 * @param {{along: Scale, range: number[], at: number, ticks: Ticks, title: string}} axis
 * @param {Size} size
 */
export function axis(side, { along, range: [start, end], at, ticks, title }, size) {
  const { width, height, em } = size;
  const isLeft = side === "left";
  const marks = ticks.map(([v]) => (isLeft ? `M${at} ${along(v)}h-4` : `M${along(v)} ${at}v4`));
  const line = isLeft ? `M${at} ${start}V${end}` : `M${start} ${at}H${end}`;
  const room = isLeft ? height - 1.2 * em : width; // the bottom title has the corner
  const text = shortened(title, room, em);
  const half = Math.min(textWidth(text, em), room) / 2;
  const middle = Math.max(half, Math.min((start + end) / 2, room - half));
  const place = isLeft
    ? `translate(${0.9 * em} ${middle}) rotate(-90)`
    : `translate(${middle} ${height - 0.3 * em})`;
  return svg(
    "g",
    { class: "hc-axis", "aria-hidden": "true", "text-anchor": "middle" },
    svg("path", { d: line + marks.join("") }),
    ticks.map(([value, text]) =>
      isLeft
        ? svg("text", { x: at - 7, y: along(value), dy: "0.35em", "text-anchor": "end" }, text)
        : svg("text", { x: along(value), y: at + 5 + em }, text),
    ),
    svg("text", { transform: place }, text),
  );
}

/**
 * The room that a left axis needs.
 * @param {Ticks} ticks
 * @param {number} em
 */
export function axisWidth(ticks, em) {
  return 1.6 * em + 7 + Math.max(1.2 * em, ...ticks.map(([, text]) => textWidth(text, em)));
}

/**
 * An estimate, since measuring would force a layout for every label.
 * @param {string} text
 * @param {number} em
 */
export function textWidth(text, em) {
  let width = 0;
  for (const letter of text) width += LETTER_WIDTHS.get(letter) ?? (letter > "⺀" ? 1 : 0.62);
  return em * width;
}

const LETTER_WIDTHS = new Map();
for (const letter of " .,:;'|!()fijlrt") LETTER_WIDTHS.set(letter, 0.36);
for (const letter of "ABCDEFGHIJKLMNOPQRSTUVWXYZmw%") LETTER_WIDTHS.set(letter, 0.76);

/**
 * @param {string} text
 * @param {number} room
 * @param {number} em
 */
export function shortened(text, room, em) {
  const share = room / textWidth(text, em);
  const letters = [...text];
  return share >= 1 ? text : `${letters.slice(0, letters.length * share - 1).join("")}…`;
}

/** A test of whether a label's box is still free, which takes the box if it is. */
export function labelSpace() {
  /** @type {number[][]} */
  const taken = [];
  /** @type {(x: number, y: number, width: number, height: number, force?: boolean) => boolean} */
  return (x, y, width, height, force = false) => {
    const meets = (/** @type {number[]} */ box) =>
      x < box[2] && box[0] < x + width && y < box[3] && box[1] < y + height;
    if (!force && taken.some(meets)) return false;
    taken.push([x, y, x + width, y + height]);
    return true;
  };
}

// As in views/palette.py: its number of colours, and the markers that follow its circle.
const COLOUR_COUNT = 12;
const POLYGONS = [
  "-.9,-.9 .9,-.9 .9,.9 -.9,.9",
  "0,-1.25 1.2,.9 -1.2,.9",
  "0,-1.3 1.3,0 0,1.3 -1.3,0",
  "0,1.25 1.2,-.9 -1.2,-.9",
  "-.45,-1.2 .45,-1.2 .45,-.45 1.2,-.45 1.2,.45 .45,.45 .45,1.2 -.45,1.2 -.45,.45 -1.2,.45 -1.2,-.45 -.45,-.45",
  "0,-.6 .6,-1.2 1.2,-.6 .6,0 1.2,.6 .6,1.2 0,.6 -.6,1.2 -1.2,.6 -.6,0 -1.2,-.6 -.6,-1.2",
].map((corners) => corners.split(" ").map((corner) => corner.split(",").map(Number)));

/** @param {number} group A cluster's number, or -1 for none. */
export function colour(group) {
  return group < 0 ? "var(--hc-muted)" : `var(--hc-cluster-${group % COLOUR_COUNT})`;
}

/**
 * The attributes of a path that is a cluster's marker. It has no transform, since the browser
 * would paint each transformed element apart.
 * @param {number} group
 * @param {number} radius
 */
export function marker(group, radius, [x, y] = [0, 0]) {
  const corners = POLYGONS[(Math.max(group, 0) % (POLYGONS.length + 1)) - 1];
  const at = (/** @type {number[]} */ [a, b]) =>
    `${crisp(x + a * radius)} ${crisp(y + b * radius)}`;
  const arc = `A${crisp(radius)} ${crisp(radius)} 0 0 0`;
  const d = corners
    ? `M${corners.map(at).join("L")}Z`
    : `M${at([-1, 0])}${arc} ${at([1, 0])}${arc} ${at([-1, 0])}Z`;
  return { d, fill: colour(group) };
}

/** Fewer digits are quicker to write and to read. @param {number} pixels */
function crisp(pixels) {
  return Math.round(pixels * 100) / 100;
}
