// What a step draws on the points: its choice, groups, edges, centres and weights.
import { colour } from "hcteach/chart.js";
import { html, svg } from "hcteach/dom.js";
import { about } from "hcteach/linking.js";
import { outline } from "hcteach/outline.js";

/** @import { Plot } from "hcteach/scatter.js" */
/** @import { Film } from "./film.js" */

const CROSS = "M-1-1L1 1M-1 1L1-1";
export const RING = outline([[0, 0]], 1.1);

/**
 * @param {Film} film
 * @param {number} step
 * @param {number[]} groups
 * @param {string} stepName
 */
export function overlay(film, step, groups, stepName) {
  const board = film.boards[step];
  const items = film.items(step);
  const [edges, centres, weighted] = ["edge", "centre", "weights"].map((kind) =>
    items
      .filter((item) => item.kind === kind)
      .map((item) => ({ ...item, members: film.members(item.cluster) })),
  );
  const choice = board?.choice.map(film.members) ?? [];
  const dropped = board?.dropped ?? [];
  const marked = board?.groups ?? [];
  const hasArms = film.scene.points.exact && weighted[0]?.weights.length === 2;

  /** @param {Plot} plot */
  function under({ at, radius }) {
    const line = (/** @type {number[]} */ [a, b], /** @type {string} */ kind) =>
      about(svg("path", { class: kind, d: `M${at[a]}L${at[b]}` }), [[a], [b]]);
    const isNew = (/** @type {number[]} */ ends) =>
      ends.every((end) => choice.flat().includes(end));
    const around = (/** @type {number[]} */ cluster) =>
      outline(
        cluster.map((i) => at[i]),
        2.1 * radius,
      );
    const rings = marked
      .flatMap(([, group]) => film.members(group))
      .map((i) => outline([at[i]], 1.6 * radius));
    return [
      svg("path", { class: "hc-ringed", d: rings.join("") }),
      ...edges.map(({ members }) => line(members, isNew(members) ? "hc-edge hc-new" : "hc-edge")),
      ...dropped.map((ends) => line(ends, "hc-edge hc-dropped")),
      svg("path", { class: "hc-choice", d: choice.map(around).join("") }),
    ];
  }

  /** @param {Plot} plot */
  function over({ x, y, at, radius, em }) {
    const crosses = centres.map(({ xy }) => {
      const transform = `translate(${x(xy[0])} ${y(xy[1])}) scale(${0.75 * radius})`;
      return svg("path", { class: "hc-cross", d: CROSS, transform });
    });
    const arms = (hasArms ? weighted : []).map(({ members, weights }) => {
      const middle = [0, 1].map(
        (axis) => members.reduce((sum, i) => sum + at[i][axis], 0) / members.length,
      );
      const [across, up] = weights.map(([, weight]) => 2.2 * em * weight);
      const d = `M${middle}m${-across} 0h${2 * across}M${middle}m0 ${-up}v${2 * up}`;
      return svg("path", { class: "hc-arms", d, stroke: colour(groups[members[0]]) });
    });
    return [...crosses, ...arms];
  }

  const key = [
    choice.length > 0 && keyEntry(stepName, "hc-choice", RING),
    ...marked.map(([name]) => keyEntry(name, "hc-ringed", RING)),
    dropped.length > 0 && keyEntry("dropped", "hc-edge hc-dropped", "M-1.5 0H1.5"),
    centres.length > 0 && keyEntry("centre", "hc-cross", CROSS),
    hasArms && keyEntry("weights", "hc-arms", "M-1.4 0H1.4M0-.8V.8"),
  ];
  return { under, over, key, weights: weighted.at(-1) };
}

/** @param {string} name @param {string} kind @param {string} d */
export function keyEntry(name, kind, d) {
  const sample = svg(
    "svg",
    { viewBox: "-1.5 -1.5 3 3", "aria-hidden": "true" },
    svg("path", { class: kind, d }),
  );
  return html("span", {}, sample, name);
}
