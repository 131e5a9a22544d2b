// The frame, shading and labels of a scatter plot.
import {
  axis,
  axisWidth,
  colour,
  labelSpace,
  scale,
  shortened,
  textWidth,
  ticksEvery,
} from "./chart.js";
import { svg } from "./dom.js";
import { outline } from "./outline.js";

/** @import { Size } from "./chart.js" */
/** @import { Picture, Plot } from "./scatter.js" */

/**
 * Scales with one unit for both axes, so that what looks near is near.
 * @param {Picture} picture
 * @param {Size} size
 */
export function fitted({ bounds: [[x0, x1], [y0, y1]], axes: [across, upward], tick }, size) {
  const { width, height, em } = size;
  const [top, right, bottom] = [0.4 * em, width - 0.6 * em, height - 2.6 * em - 4];
  const from = (/** @type {number} */ left) => {
    const unit = Math.min((right - left) / (x1 - x0), (bottom - top) / (y1 - y0));
    const around = (/** @type {number} */ middle, /** @type {number} */ pixels) =>
      [-1, 1].map((side) => middle + (side * pixels) / unit / 2);
    const x = scale(around((x0 + x1) / 2, right - left), [left, right]);
    const y = scale(around((y0 + y1) / 2, bottom - top), [bottom, top]);
    return { x, y, ticks: ticksEvery(y, [bottom, top], tick, 2 * em) };
  };
  const left = upward ? axisWidth(from(3 * em).ticks, em) : em;
  const { x, y, ticks } = from(left);
  const longest = Math.max(...ticksEvery(x, [left, right], tick, em).map(([, t]) => t.length));
  const below = ticksEvery(x, [left, right], tick, (1 + 0.65 * Math.max(2, longest)) * em);
  const axes = [
    axis(
      "bottom",
      { along: x, range: [left, right], at: bottom, ticks: below, title: across },
      size,
    ),
    upward
      ? axis("left", { along: y, range: [bottom, top], at: left, ticks, title: upward }, size)
      : null,
  ];
  return { x, y, left, right, top, bottom, axes };
}

/** @param {Plot} plot @param {number[]} groups */
export function shading({ at, radius }, groups) {
  return [...new Set(groups)]
    .filter((group) => group >= 0)
    .map((group) => {
      const d = outline(
        at.filter((_, index) => groups[index] === group),
        2.7 * radius,
      );
      return svg("path", { class: "hc-shade", d, fill: colour(group), stroke: colour(group) });
    });
}

/**
 * Each label goes to the first free side of its point, and is left out if there is none.
 * @param {Plot} plot
 * @param {string[]} labels
 * @param {number[]} reaches How far, in em, a drawing round each point extends.
 */
export function placedLabels({ at, radius, em, left, right, top, bottom }, labels, reaches = []) {
  const take = labelSpace();
  const clear = (at.length > 15 ? 1 : 1.9) * radius; // among few points, clear of their rings too
  for (const [x, y] of at) take(x - clear, y - clear, 2 * clear, 2 * clear, true);
  const size = at.length > 15 ? 0.85 * em : em;
  const isOnALine = at.every(([, y]) => y === at[0][1]); // beside one point is near the next
  return at.flatMap(([x, y], index) => {
    const text = shortened(labels[index], (right - left) / 2, size);
    const [width, gap] = [textWidth(text, size), Math.max(clear, em * (reaches[index] ?? 0)) + 2];
    const [after, before, above, below] = [x + gap, x - gap - width, y - gap - size, y + gap];
    const beside = [
      [after, y - size],
      [before, y - size],
      [after, y],
      [before, y],
    ];
    const centred = [
      [x - width / 2, above],
      [x - width / 2, below],
    ];
    const usual = isOnALine ? [...centred, ...beside] : [...beside, ...centred];
    const remoteness = (/** @type {number[]} */ [a, b]) =>
      at.reduce((sum, [u, v]) => sum + Math.hypot(a + width / 2 - u, b + size / 2 - v), 0);
    // A triangle's corners are named from outside, clear of what is constructed within it.
    if (at.length === 3 && !isOnALine) usual.sort((a, b) => remoteness(b) - remoteness(a));
    const spot = [...usual, [after, above], [before, below]].find(([a, b]) => {
      const isInside = a >= left && a + width <= right + em && b >= top - em && b + size <= bottom;
      return isInside && take(a, b, width, size);
    });
    return spot ? [{ text, size, x: spot[0], y: spot[1] }] : [];
  });
}
