import { widget } from "hcteach/shell.js";
import { checkbox, menu, panel } from "hcteach/controls.js";
import { dendrogram } from "hcteach/dendrogram.js";
import { fill, html, svg } from "hcteach/dom.js";
import { scatter } from "hcteach/scatter.js";

/** @import { Plot } from "hcteach/scatter.js" */

const C = 2;

export default widget((ui) => {
  const methods = menu("Method", (method) => ui.update({ method }));
  const shade = checkbox("Shade the region", (isOn) => ui.set("shade", isOn));
  const points = scatter(ui.live ? { onMove: (_, point) => void ui.update({ point }) } : {});
  const tree = dendrogram();
  const says = html("p", { class: "hc-says", role: "status" });
  const [key, lines] = [
    html("p", { class: "hc-note hc-hunt-key" }),
    html("div", { class: "hc-hunt-lines" }),
  ];
  const panels = [
    panel(ui.live ? "Drag C" : "Points", points.element, key),
    panel("Dendrogram", tree.element),
  ];
  fill(
    ui.root,
    html("div", { class: "hc-row" }, ui.live && methods.element, shade.element),
    says,
    html(
      "div",
      { class: "hc-panels hc-hunt" },
      panels.map(({ element }) => element),
    ),
    lines,
  );
  ui.watch("shade");

  return (scene) => {
    const [isShaded, inverts] = [ui.get("shade"), scene.tree.inversions.length > 0];
    const [first, second] = scene.tree.heights;
    methods.show(scene.method, scene.menu);
    shade.show(isShaded);
    says.classList.toggle("hc-found", inverts);
    const relation = inverts ? "is below" : "is not below";
    fill(
      says,
      html("strong", {}, inverts ? "An inversion!" : "No inversion."),
      ` The second merge, at ${second}, ${relation} the first, at ${first}.`,
    );
    const shading = scene.region.length
      ? `C in the shade makes ${scene.title} invert.`
      : `No place for C makes ${scene.title} invert.`;
    fill(key, isShaded && `${shading} `, scene.centre && "The cross is the first pair's centre.");
    points.show(scene.points, {
      groups: [-1, -1, 0],
      movable: (index) => index === C,
      under: (plot) => [isShaded && region(plot, scene.region), construction(plot, scene)],
    });
    tree.show(scene.tree, { groups: [-1, -1, 0] });
    fill(
      lines,
      scene.lines.map((/** @type {string} */ line) => html("p", {}, line)),
    );
  };
});

/** An inner SVG, since that clips the shape to the plot. @param {Plot} plot @param {number[][][]} rings */
function region({ x, y, left, right, top, bottom }, rings) {
  const d = rings.map((ring) => `M${ring.map(([a, b]) => `${x(a)} ${y(b)}`).join("L")}Z`).join("");
  const box = { x: left, y: top, width: right - left, height: bottom - top };
  return svg(
    "svg",
    { ...box, viewBox: Object.values(box).join(" ") },
    svg("path", { class: "hc-region", d }),
  );
}

/** The pair that merges first, and the line from its centre to the last point. @param {Plot} plot @param {any} scene */
function construction({ x, y, at, em }, { pair: [j, k], centre }) {
  const pair = svg("path", { d: `M${at[j]}L${at[k]}` });
  if (!centre) return svg("g", { class: "hc-construction" }, pair);
  const [middle, arm] = [`M${x(centre[0])} ${y(centre[1])}`, 0.4 * em];
  const cross = `${middle}m${-arm} ${-arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`;
  const reach = svg("path", { d: `${middle}L${at[3 - j - k]}`, "stroke-dasharray": "6 4" });
  return svg(
    "g",
    { class: "hc-construction" },
    pair,
    reach,
    svg("path", { d: cross, "stroke-width": 2.2 }),
  );
}
