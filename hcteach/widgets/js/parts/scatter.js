// The objects in the plane, to scale. They can be moved, added, removed or picked.
import { chart, marker } from "./chart.js";
import {
  ARROWS,
  changeDetector,
  differs,
  fill,
  html,
  keep,
  retouch,
  rove,
  set,
  svg,
} from "./dom.js";
import { about } from "./linking.js";
import { outline } from "./outline.js";
import { fitted, placedLabels, shading } from "./plane.js";

/** @import { Child } from "./dom.js" */
/** @import { Scale, Size } from "./chart.js" */

/**
 * What `drawing.scatter` makes.
 * @typedef {{xy: number[][], labels: string[], axes: string[], bounds: number[][], tick: number,
 *   exact: boolean}} Picture
 */

/**
 * Where things are, in pixels.
 * @typedef {{x: Scale, y: Scale, at: number[][], radius: number, em: number, left: number,
 *   right: number, top: number, bottom: number}} Plot
 */

/**
 * @typedef {object} Look
 * @property {number[]} [groups] Each object's cluster number, or -1.
 * @property {boolean} [outlines] Shade each cluster.
 * @property {number[]} [selected] Objects to show as pressed.
 * @property {(index: number) => boolean} [movable] By default all, on the data's own axes.
 * @property {number[]} [reaches] How far, in em, each label keeps from its point.
 * @property {(plot: Plot) => Child[]} [under] More to draw beneath the points.
 * @property {(plot: Plot) => Child[]} [over]
 */

const MOST_LABELS = 40;
const KEYS_SETTLE_MS = 350;
const CATCH_UP_MS = 20;
const MOVING_KEYS = "Arrow keys move it. N and P go to the next and previous point.";

/**
 * @param {object} [handlers]
 * @param {(index: number, xy: number[], isDone: boolean) => void} [handlers.onMove]
 * @param {(xy: number[]) => void} [handlers.onAdd] On a double click.
 * @param {(index: number) => void} [handlers.onRemove] On the Delete key.
 * @param {(index: number) => void} [handlers.onPick] On a click, Enter or Space.
 */
export function scatter({ onMove, onAdd, onRemove, onPick } = {}, label = "Points") {
  const { element, canvas, redraw, pointer } = chart(label, draw);
  const [axes, under, labels, over] = [0, 1, 2, 3].map(() => svg("g", { "aria-hidden": "true" }));
  const [dots, spot] = [svg("g"), svg("path", { class: "hc-spotlight" })];
  canvas.append(axes, under, spot, dots, labels, over);
  element.append(html("div", { class: "hc-keys hc-note", "aria-hidden": "true" }, MOVING_KEYS));

  /** @type {Picture} */ let picture;
  /** @type {Picture} The picture whose bounds are in use. */ let framed;
  /** @type {ReturnType<typeof fitted>} */ let frame;
  /** @type {Look} */ let look;
  /** @type {Plot} */ let plot;
  /** @type {SVGGElement[]} */ let points = [];
  /** @type {{index: number, xy: number[]} | undefined} Ahead of Python, while it is moved. */
  let held;
  /** @type {number | undefined} */ let active;
  let settling = 0;
  let catchingUp = 0;
  const [isNewFrame, isNewLayout] = [changeDetector(), changeDetector()];

  const isMovable = (/** @type {number} */ index) =>
    Boolean(onMove) && (look.movable?.(index) ?? picture.exact);
  const place = (/** @type {number} */ index) =>
    held?.index === index ? held.xy : picture.xy[index];

  /** The data's coordinates at a pixel, kept in the plot and rounded as one would type them. */
  function coordinates(/** @type {number} */ px, /** @type {number} */ py) {
    const round = (/** @type {number} */ value) =>
      Number((Math.round(value / grain()) * grain()).toPrecision(12));
    const x = plot.x.invert(Math.max(plot.left, Math.min(px, plot.right)));
    const y = plot.y.invert(Math.max(plot.top, Math.min(py, plot.bottom)));
    return [round(x), picture.axes[1] ? round(y) : 0];
  }
  const grain = () => 10 ** Math.floor(Math.log10(framed.tick / 10) + 1e-9);

  function move(/** @type {number} */ index, /** @type {number[]} */ xy) {
    if (`${xy}` === `${place(index)}`) return;
    if (held && held.index !== index) release();
    held = { index, xy };
    onMove?.(index, xy, false);
    // A prompt answer is drawn in the same frame as the point. The point runs ahead of a slow one.
    if (catchingUp) mark(index, [plot.x(xy[0]), plot.y(xy[1])]);
    else catchingUp = setTimeout(redraw, CATCH_UP_MS);
  }

  function release() {
    clearTimeout(settling);
    if (!held) return;
    picture = { ...picture, xy: picture.xy.with(held.index, held.xy) };
    onMove?.(held.index, held.xy, true);
    held = undefined;
  }

  function onKey(/** @type {number} */ index, /** @type {KeyboardEvent} */ event) {
    const [dx, dy] = ARROWS[event.key] ?? [0, 0];
    const turn = { n: 1, PageDown: 1, p: -1, PageUp: -1 }[event.key] ?? dx - dy;
    if ((dx || dy) && isMovable(index)) {
      const stride = framed.tick / (event.shiftKey ? 1 : 10);
      const [x, y] = place(index);
      move(index, coordinates(plot.x(x + dx * stride), plot.y(y + dy * stride)));
      clearTimeout(settling);
      settling = setTimeout(release, KEYS_SETTLE_MS);
    } else if (turn) rove(points, (index + turn + points.length) % points.length, true);
    else if (["Delete", "Backspace"].includes(event.key) && isMovable(index)) remove(index);
    else if (["Enter", " "].includes(event.key)) onPick?.(index);
    else return;
    event.preventDefault();
  }

  function remove(/** @type {number} */ index) {
    release();
    onRemove?.(index);
  }

  function makePoint(/** @type {number} */ index) {
    let grip = [0, 0];
    const point = svg("g", { class: onPick ? "hc-point hc-pickable" : "hc-point", role: "button" });
    point.append(svg("circle"), svg("path"), svg("title"));
    const follow = (/** @type {Event} */ event) => {
      if (!(event instanceof PointerEvent && point.hasPointerCapture(event.pointerId))) return;
      const { x, y } = pointer(event);
      move(index, coordinates(x + grip[0], y + grip[1]));
    };
    return set(about(point, [[index]]), {
      onfocus: () => rove(points, (active = index)),
      onclick: () => onPick?.(index),
      onkeydown: (/** @type {KeyboardEvent} */ event) => onKey(index, event),
      onpointerdown(/** @type {PointerEvent} */ event) {
        if (!isMovable(index) || event.button) return;
        const { x, y } = pointer(event);
        grip = [plot.at[index][0] - x, plot.at[index][1] - y];
        point.setPointerCapture(event.pointerId);
        // A pointermove is held back until the next frame, by when Python could have answered.
        point.addEventListener("pointerrawupdate", follow);
      },
      onpointermove: follow,
      onlostpointercapture() {
        point.removeEventListener("pointerrawupdate", follow);
        release();
      },
    });
  }

  canvas.addEventListener("dblclick", (event) => {
    const { x, y } = pointer(event);
    const isOnPoint = event.target instanceof Element && event.target.closest(".hc-point");
    if (picture.exact && !isOnPoint) onAdd?.(coordinates(x, y));
  });

  /** All that stays the same from one step to the next. */
  function arrange(/** @type {Size} */ size) {
    if (isNewFrame(framed, size)) retouch(axes, (frame = fitted(framed, size)).axes);
    const at = picture.xy.map((_, index) => [frame.x(place(index)[0]), frame.y(place(index)[1])]);
    const radius = size.em * Math.max(0.24, Math.min(0.46, 2.2 / Math.sqrt(at.length)));
    plot = { ...frame, at, radius, em: size.em };
    const placed = at.length <= MOST_LABELS ? placedLabels(plot, picture.labels, look.reaches) : [];
    const blank = () => svg("text", { class: "hc-halo", dy: "0.85em" });
    keep(labels, placed.length, blank).forEach((label, index) => {
      const { text, size, x, y } = placed[index];
      if (differs(label, text, size, x, y)) set(fill(label, text), { x, y, "font-size": size });
    });

    const hadFocus = dots.contains(document.activeElement);
    points = keep(dots, at.length, makePoint);
    points.forEach((point, index) => {
      const title = point.children[2];
      if (!differs(title, picture.labels[index], picture.exact, picture.axes[1], ...place(index)))
        return;
      const where = place(index).slice(0, picture.axes[1] ? 2 : 1);
      const position = where.map((value) => Number(value.toPrecision(6))).join(", ");
      fill(title, picture.labels[index] + (picture.exact ? ` at ${position}` : ""));
    });
    const first = points.findIndex((_, index) => isMovable(index));
    rove(points, active ?? first, hadFocus && !dots.contains(document.activeElement));
  }

  function draw(/** @type {Size} */ size) {
    clearTimeout(catchingUp);
    catchingUp = 0;
    if (isNewLayout(picture, framed, held, size)) arrange(size);
    retouch(under, look.outlines ? shading(plot, look.groups ?? []) : [], look.under?.(plot) ?? []);
    retouch(over, look.over?.(plot) ?? []);
    points.forEach((point, index) => {
      mark(index, plot.at[index]);
      const [isSelected, canMove] = [look.selected?.includes(index), isMovable(index)];
      if (!differs(point, isSelected, canMove)) return;
      set(point, {
        "aria-pressed": isSelected && "true",
        "aria-description": canMove && MOVING_KEYS,
      });
      point.classList.toggle("hc-movable", canMove);
    });
  }

  /** @param {number} index @param {number[]} pixel */
  function mark(index, [cx, cy]) {
    const [ring, shape] = points[index].children;
    const group = look.groups?.[index] ?? -1;
    if (!differs(shape, group, cx, cy, plot.radius)) return;
    set(ring, { cx, cy, r: 2 * plot.radius });
    set(shape, { ...marker(group, plot.radius, [cx, cy]), "stroke-width": 0.35 * plot.radius });
  }

  /** Whether `next` differs by one point that is in view. The axes then stay still. */
  function isSmallEdit(/** @type {Picture} */ next) {
    if (!plot || !next.exact || `${next.axes}` !== `${picture.axes}`) return false;
    const known = new Set(picture.xy.map(String));
    const fresh = next.xy.filter((xy) => !known.has(`${xy}`));
    const isInView = (/** @type {number[]} */ [x, y]) =>
      Math.abs(2 * plot.x(x) - plot.left - plot.right) <= plot.right - plot.left + plot.em &&
      Math.abs(2 * plot.y(y) - plot.top - plot.bottom) <= plot.bottom - plot.top + plot.em;
    const countChange = Math.abs(next.xy.length - picture.xy.length);
    return fresh.length <= 1 && countChange <= 1 && next.xy.every(isInView);
  }

  return {
    element,
    /** The point that last had the focus. */
    active: () => Math.min(active ?? 0, picture.xy.length - 1),
    /** The coordinates in view that are farthest from any point. */
    freeSpot() {
      const shares = [0.15, 0.3, 0.5, 0.7, 0.85];
      const spots = shares.flatMap((a) =>
        shares.map((b) => [
          plot.left + a * (plot.right - plot.left),
          plot.top + b * (plot.bottom - plot.top),
        ]),
      );
      const room = spots.map(([x, y]) =>
        Math.min(...plot.at.map(([a, b]) => Math.hypot(a - x, b - y))),
      );
      const [x, y] = spots[room.indexOf(Math.max(...room))];
      return coordinates(x, y);
    },
    /** Outline the two sides of what is pointed at. @param {number[][]} clusters */
    spotlight(clusters) {
      const sides = plot && clusters.length > 1 ? clusters : [];
      const around = (/** @type {number[]} */ side) =>
        outline(
          side.map((i) => plot.at[i]),
          2.4 * plot.radius,
        );
      set(spot, { d: sides.map(around).join("") });
    },
    /** @param {Picture} next @param {Look} [nextLook] */
    show(next, nextLook = {}) {
      if (next !== picture && !held && !isSmallEdit(next)) framed = next;
      [picture, look] = [next, nextLook];
      redraw();
    },
  };
}
