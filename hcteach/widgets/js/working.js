// A step's arithmetic, running figures and weights.
import { html, svg } from "hcteach/dom.js";
import { about } from "hcteach/linking.js";

/** @import { Film, Item, Working } from "./film.js" */

/**
 * One line. Each number that was read from the table is linked to its cell.
 * @param {Film} film
 * @param {Working} line
 */
export function workingLine(film, { name, terms, value, about: subject }) {
  const expression = terms.map((term) =>
    typeof term === "string"
      ? term
      : about(html("span", { class: "hc-term" }, term[0]), term[1].map(film.members)),
  );
  const result = html("span", { class: "hc-result" }, " = ", html("strong", {}, value));
  const sum = html("span", {}, terms.length > 0 && " = ", expression, result);
  const line = html("p", { class: "hc-working", tabindex: 0 }, html("span", {}, name), sum);
  return about(line, subject.map(film.members));
}

/**
 * The running figures, each with its course over the steps so far.
 * @param {Film} film
 * @param {number} step
 */
export function readouts(film, step) {
  const tiles = (film.boards[step]?.readouts ?? []).map(([name, text]) => {
    const boards = film.boards.slice(1, step + 1);
    const known = boards.includes(null) ? [] : boards; // a drag sends only the step that is shown
    const values = known.map((board) => board?.readouts.find(([n]) => n === name)?.[2] ?? 0);
    const highest = Math.max(...values.map(Math.abs)) || 1;
    const bars = values.map((value, at) => `M${at} 1h.85v${-Math.abs(value) / highest}h-.85Z`);
    const course = svg(
      "svg",
      { viewBox: `0 0 ${film.last} 1`, preserveAspectRatio: "none", "aria-hidden": "true" },
      svg("path", { d: bars.join("") }),
    );
    return html("div", {}, html("span", {}, `${name} = `, html("strong", {}, text)), course);
  });
  return tiles.length > 0 && html("div", { class: "hc-readouts" }, tiles);
}

/** @param {Item} item */
export function weightBars({ name, weights }) {
  const rows = weights.flatMap(([feature, weight]) => [
    html("span", { title: feature }, feature),
    html("span", { class: "hc-bar", style: `--share: ${100 * weight}%` }),
    html("span", {}, weight.toFixed(2)),
  ]);
  return html(
    "div",
    { class: "hc-weights" },
    html("p", { class: "hc-note" }, `Weights of ${name}`),
    rows,
  );
}
