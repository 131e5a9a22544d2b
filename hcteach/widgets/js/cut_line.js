// The line across a dendrogram, moved by the pointer or the arrow keys.
import { textWidth } from "hcteach/chart.js";
import { ARROWS, fill, set, svg } from "hcteach/dom.js";

/** @import { Plot, Tree } from "hcteach/dendrogram.js" */
/** @typedef {{height: number, isExact: boolean, k: number, most: number, tree: Tree}} Line */

/**
 * @param {{canvas: SVGElement, pointer: (event: MouseEvent) => DOMPoint}} dendrogram
 * @param {{onDrag: (height: number) => void, onStep: (by: number) => void}} handlers
 */
export function cutLine({ canvas, pointer }, { onDrag, onStep }) {
  const [reach, stroke, grip, text] = [svg("path"), svg("path"), svg("rect"), svg("text")];
  const attributes = {
    role: "slider",
    tabindex: 0,
    "aria-label": "Cut line",
    "aria-orientation": "vertical",
  };
  const handle = svg("g", attributes, reach, stroke, grip, text);
  canvas.prepend(handle); // beneath the merges, so that they can still be read and clicked
  /** @type {Plot | undefined} */ let plot;
  /** @type {Line} */ let line;

  /** To about a pixel, so that the number is one that could be typed. @param {number} height */
  function rounded(height) {
    const [bottom, top] = line.tree.limits;
    const grain = 10 ** Math.floor(Math.log10(Math.abs(top - bottom) / 60));
    return Number((Math.round(height / grain) * grain).toPrecision(12));
  }

  set(handle, {
    onpointerdown: (/** @type {PointerEvent} */ event) =>
      event.button || handle.setPointerCapture(event.pointerId),
    onpointermove(/** @type {PointerEvent} */ event) {
      if (!plot || !handle.hasPointerCapture(event.pointerId)) return;
      onDrag(rounded(plot.y.invert(within(plot, pointer(event).y))));
    },
    onkeydown(/** @type {KeyboardEvent} */ event) {
      const [dx, dy] = ARROWS[event.key] ?? [0, 0];
      if (!dx && !dy) return;
      onStep(dx - dy);
      event.preventDefault();
    },
  });

  function draw() {
    if (!plot) return;
    const { left, right, em } = plot;
    const { height, isExact, k, most } = line;
    const label = isExact ? `${Number(height.toPrecision(4))}` : `k = ${k}`;
    const width = textWidth(label, em) + em;
    set(handle, {
      class: `hc-cut-line${isExact ? "" : " hc-inexact"}`,
      transform: `translate(0 ${within(plot, plot.y(height))})`,
      "aria-valuemin": 1,
      "aria-valuemax": most,
      "aria-valuenow": k,
      "aria-valuetext": `k = ${k}${isExact ? ` at height ${label}` : ""}`,
    });
    for (const path of [reach, stroke]) set(path, { d: `M${left} 0H${right}` });
    set(grip, { x: right, y: -0.75 * em, width, height: 1.5 * em, rx: 0.4 * em });
    fill(set(text, { x: right + width / 2, dy: "0.35em" }), label);
  }

  return {
    /** @param {Line} next */
    show: (next) => void ((line = next), draw()),
    /** @param {Plot} next */
    place: (next) => void ((plot = next), draw()),
  };
}

/** @param {Plot} plot @param {number} y */
function within({ top, bottom }, y) {
  return Math.max(top, Math.min(y, bottom));
}
