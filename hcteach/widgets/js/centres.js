import { widget } from "hcteach/shell.js";
import { colour, marker, textWidth } from "hcteach/chart.js";
import { menu, panel, slider } from "hcteach/controls.js";
import { fill, html, set, svg } from "hcteach/dom.js";
import { scatter } from "hcteach/scatter.js";

/** @import { Plot } from "hcteach/scatter.js" */
/** @typedef {{name: string, title: string, centre: number[]?, lines: string[][]}} Side */

export default widget((ui) => {
  const sizes = ["j", "k"].map((of) =>
    slider(`Size N${of}`, { min: 1, max: 2 }, (size) => ui.update({ [`n${of}`]: size })),
  );
  const onMove = (/** @type {number} */ index, /** @type {number[]} */ xy) =>
    void ui.request("move", { index, xy }, `move ${index}`);
  const points = scatter(ui.live ? { onMove } : {});
  const says = html("p", { class: "hc-says hc-centres-says", role: "status" });
  const hint = `${ui.live ? "Drag j, k or i. " : ""}A disc's area shows how many objects lie on that spot.`;
  const picture = panel(
    "The merge of j and k, seen from i",
    points.element,
    html("p", { class: "hc-note" }, hint),
  );
  const cards = [0, 1].map((place) => {
    const methods = menu(`Method ${place + 1}`, (name) =>
      ui.request("choose_method", { place, name }),
    );
    const lines = html("dl", { tabindex: 0 });
    const { element, head, heading } = panel("", lines);
    const sign = svg(
      "svg",
      { viewBox: "-1.5 -1.5 3 3", "aria-hidden": "true" },
      svg("path", look(place, 1)),
    );
    fill(head, sign, ui.live ? methods.input : heading);
    return { element, heading, methods, lines };
  });
  fill(
    ui.root,
    ui.live &&
      html(
        "div",
        { class: "hc-row hc-centres-sizes" },
        sizes.map(({ element }) => element),
      ),
    says,
    html(
      "div",
      { class: "hc-centres" },
      picture.element,
      cards.map(({ element }) => element),
    ),
  );

  return (scene) => {
    sizes.forEach((size, index) => {
      set(size.input, { max: scene.most });
      size.show(scene.sizes[index]);
    });
    fill(says, scene.says);
    const radii = scene.sizes.map((/** @type {number} */ size) => 0.8 * Math.sqrt(size));
    points.show(scene.points, {
      reaches: radii,
      under: (plot) => discs(plot, radii),
      over: (plot) =>
        scene.sides.map((/** @type {Side} */ side, /** @type {number} */ place) =>
          centre(plot, side, place),
        ),
    });
    cards.forEach(({ heading, methods, lines }, place) => {
      /** @type {Side} */
      const side = scene.sides[place];
      fill(heading, side.title);
      methods.show(side.name, scene.menu);
      fill(
        lines,
        side.lines.flatMap(([term, text]) => [html("dt", {}, term), html("dd", {}, text)]),
      );
    });
  };
});

/** A method's colour, with a shape that no object has. @param {number} place @param {number} radius */
function look(place, radius) {
  return { ...marker(place + 1, radius), fill: colour(place) };
}

/** @param {Plot} plot @param {number[]} radii In em. */
function discs({ at, em }, radii) {
  const circles = radii.map((radius, index) => {
    const [cx, cy] = at[index];
    return svg("circle", { class: "hc-disc", cx, cy, r: radius * em });
  });
  return [svg("path", { class: "hc-disc", d: `M${at[0]}L${at[1]}` }), ...circles];
}

/** A centre, its line to i, and its name on the side away from i. @param {Plot} plot @param {Side} side @param {number} place */
function centre({ x, y, at, em, left, right }, { centre: xy, title }, place) {
  if (!xy) return null;
  const [cx, cy] = [x(xy[0]), y(xy[1])];
  const name = title.replace(/ \(.*\)$/, "");
  const [half, away] = [textWidth(name, em) / 2, at[2][1] <= cy ? 1 : -1];
  const spot = {
    x: Math.max(left + half, Math.min(cx, right - half)),
    y: cy + away * em * (1.4 + 1.2 * place),
  };
  return svg(
    "g",
    { class: "hc-centre", stroke: colour(place) },
    svg("path", { d: `M${cx} ${cy}L${at[2]}`, "stroke-dasharray": place ? "2 4" : "8 4" }),
    svg("path", { d: `M${cx} ${cy}V${spot.y - away * 0.6 * em}`, "stroke-width": 1 }),
    svg(
      "g",
      { transform: `translate(${cx} ${cy})`, stroke: "none" },
      svg("path", look(place, (place ? 0.42 : 0.55) * em)),
    ),
    svg("text", { class: "hc-halo", dy: "0.35em", ...spot }, name),
  );
}
