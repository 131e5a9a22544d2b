// Two trees facing each other, with a line between the two leaves of each object.
import {
  axis,
  axisWidth,
  chart,
  colour,
  marker,
  scale,
  shortened,
  textWidth,
} from "hcteach/chart.js";
import { retouch, set, svg } from "hcteach/dom.js";
import { about } from "hcteach/linking.js";

/** @import { Tree } from "hcteach/dendrogram.js" */
/** @typedef {{title: string, groups: number[], line: number?}} Side */

export function tanglegram() {
  const { element, canvas, redraw } = chart("Tanglegram", draw);
  /** @type {{trees: Tree[], orders: number[][], crossings: number}} Leaves are numbered by place. */
  let tangle;
  /** @type {Side[]} */
  let sides;

  /** @param {import("hcteach/chart.js").Size} size */
  function draw(size) {
    const { width, height, em } = size;
    const { trees, orders } = tangle;
    const count = orders[0].length;
    const left = Math.max(...trees.map(({ ticks }) => axisWidth(ticks, em)));
    const x = scale([-0.5, count - 0.5], [left + 2, width - 2]);
    const room = x(1) - x(0);
    const isLabelled =
      room >= 4 * em || trees[0].labels.every((label) => textWidth(label, em) + 3 <= room);
    const ranges = [
      [0.36 * height, 1.3 * em],
      [0.64 * height, height - 1.3 * em],
    ];

    const halves = trees.map((tree, half) => {
      const { title, line } = sides[half];
      const [y, range] = [scale(tree.limits, ranges[half]), ranges[half]];
      const groups = orders[half].map((object) => sides[half].groups[object]);
      const branches = tree.merges.map(([a, b], merge) => {
        groups.push(groups[a] === groups[b] ? groups[a] : -1);
        return `M${x(tree.x[a])} ${y(tree.y[a])}V${y(tree.y[count + merge])}H${x(tree.x[b])}V${y(tree.y[b])}`;
      });
      const radius = Math.min(0.33 * em, room / 2.4);
      const tips = orders[half].map((_, at) => marker(groups[at], radius, [x(at), range[0]]).d);
      const links = byColour(branches, groups.slice(count)).map(([d, stroke]) =>
        svg("path", { class: "hc-branch", d, stroke }),
      );
      const leaves = byColour(tips, groups).map(([d, fill]) => svg("path", { d, fill }));
      const rings = tree.inversions.map((merge) =>
        svg("circle", {
          class: "hc-inversion",
          cx: x(tree.x[count + merge]),
          cy: y(tree.y[count + merge]),
          r: 0.4 * em,
        }),
      );
      const ticks = tree.ticks.filter((_, index) => tree.ticks.length <= 4 || index % 2 === 0);
      return svg(
        "g",
        {},
        axis("left", { along: y, range, at: left, ticks, title: tree.axis }, size),
        links,
        rings,
        line != null && svg("path", { class: "hc-level", d: `M${left} ${y(line)}H${width}` }),
        leaves,
        svg(
          "text",
          { class: "hc-tangle-title", x: left + 0.5 * em, y: half ? height - 0.2 * em : 0.8 * em },
          title,
        ),
      );
    });

    const [top, bottom] = [ranges[0][0] + (isLabelled ? 1.7 : 0.5) * em, ranges[1][0] - 0.5 * em];
    const middle = (top + bottom) / 2;
    const threads = orders[0].map((object, place) => {
      const [from, to, label] = [x(place), x(orders[1].indexOf(object)), trees[0].labels[place]];
      const d = `M${from} ${top}C${from} ${middle} ${to} ${middle} ${to} ${bottom}`;
      const name =
        isLabelled &&
        svg(
          "text",
          { x: from, y: top - 0.3 * em, "text-anchor": "middle" },
          shortened(label, room - 3, em),
        );
      const thread = svg("path", { d, stroke: colour(sides[0].groups[object]) });
      return about(svg("g", { class: "hc-thread" }, thread, name, svg("title", {}, label)), [
        [object],
      ]);
    });
    const label = `Tanglegram of ${sides[0].title} and ${sides[1].title}, with ${tangle.crossings} crossings`;
    set(canvas, {
      role: "img",
      "aria-label": label,
      style: `--hc-line: ${Math.max(0.6, Math.min(0.13 * em, room / 3))}px`,
    });
    retouch(canvas, svg("g", {}, threads), halves);
  }

  return {
    element,
    /** @param {typeof tangle} next @param {Side[]} nextSides */
    show(next, nextSides) {
      [tangle, sides] = [next, nextSides];
      redraw();
    },
  };
}

/** Outlines joined into one for each cluster's colour. @param {string[]} paths @param {number[]} groups */
function byColour(paths, groups) {
  /** @type {Map<string, string>} */
  const joined = new Map();
  paths.forEach((d, at) =>
    joined.set(colour(groups[at]), (joined.get(colour(groups[at])) ?? "") + d),
  );
  return [...joined].map(([paint, d]) => [d, paint]);
}
