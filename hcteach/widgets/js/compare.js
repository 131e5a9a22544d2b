import { widget } from "hcteach/shell.js";
import { dataChooser } from "hcteach/chooser.js";
import { button, enable, menu, panel, slider } from "hcteach/controls.js";
import { dendrogram } from "hcteach/dendrogram.js";
import { fill, html, keep, set, svg } from "hcteach/dom.js";
import { linkWithin } from "hcteach/linking.js";
import { scatter } from "hcteach/scatter.js";
import { tanglegram } from "./tanglegram.js";

/** @import { Ui } from "hcteach/shell.js" */

const MOST_SIZES = 6;
const MOST_LABELS = 15;

export default widget((ui) => {
  const chooser = dataChooser(ui);
  const setting = (/** @type {string} */ name, /** @type {string} */ label, min = 0) =>
    slider(label, { min, max: 2 }, (value) => ui.update({ [name]: value }));
  const count = setting("k", "Clusters k", 1);
  const added = [
    setting("noise", "Noise"),
    setting("bridge", "Bridge"),
    setting("outliers", "Outliers"),
  ];
  const add = button("Add a method", () => {
    const { menu: all, sides } = ui.get("scene");
    const isShown = (/** @type {string} */ name) =>
      sides.some((/** @type {any} */ side) => side.name === name);
    const [name] = all.find((/** @type {string[]} */ [name]) => !isShown(name));
    ui.request("choose_method", { place: sides.length, name });
  });
  const hint = html("span", { class: "hc-note" });
  const pairs = menu("Trees", (value) => ui.update({ pair: value.split(",").map(Number) }));
  const says = html("p", { class: "hc-says hc-compare-says", role: "status" });
  const grid = html("div", { class: "hc-panels hc-compare-sides" });
  /** @type {ReturnType<typeof side>[]} */
  const sides = [];
  const tangle = tanglegram();
  const lower = panel("Tanglegram", tangle.element);
  const crossings = html("span", { class: "hc-note" });
  lower.head.append(crossings, pairs.element);
  lower.element.classList.add("hc-compare-tangle");
  const sliders = html(
    "div",
    { class: "hc-compare-sliders" },
    [count, ...added].map(({ element }) => element),
  );
  fill(
    ui.root,
    ui.live && [
      html("div", { class: "hc-row" }, chooser.element, add, hint),
      chooser.form,
      sliders,
    ],
    says,
    grid,
    lower.element,
  );
  const relink = linkWithin(ui.root);

  return (scene) => {
    chooser.show(scene.data);
    set(count.input, { max: scene.most.k });
    count.show(scene.k);
    added.forEach((control, index) => {
      const [, value, max] = scene.added[index];
      set(control.input, { max, disabled: !scene.hasPoints });
      control.show(value);
    });
    fill(
      hint,
      scene.hasPoints ? "Added points are hollow." : "No points can be added to a matrix.",
    );
    enable(add, scene.sides.length < scene.most.methods);
    set(grid, { "data-count": scene.sides.length });
    keep(grid, scene.sides.length, (place) => (sides[place] = side(ui, place)).element);
    scene.sides.forEach((/** @type {any} */ shown, /** @type {number} */ place) =>
      sides[place].show(scene, shown),
    );

    const [one, other] = scene.pair.map((/** @type {number} */ place) => scene.sides[place]);
    const named = (/** @type {number[]} */ pair) => [
      `${pair}`,
      pair.map((place) => scene.sides[place].title).join(" and "),
    ];
    pairs.show(`${scene.pair.toSorted()}`, scene.pairs.map(named));
    pairs.element.hidden = !ui.live || scene.pairs.length < 2;
    const outcome = html(
      "strong",
      {},
      scene.tangle.same ? "the same clusters" : "different clusters",
    );
    fill(
      says,
      `At k = ${scene.k}, ${one.title} and ${other.title} give `,
      outcome,
      ` (adjusted Rand index ${scene.tangle.rand}).`,
    );
    fill(crossings, `${scene.tangle.crossings} crossing${scene.tangle.crossings === 1 ? "" : "s"}`);
    tangle.show(scene.tangle, [one, other]);
    relink();
  };
});

/** One method's points, tree and figures. @param {Ui} ui @param {number} place */
function side(ui, place) {
  const choose = (/** @type {string?} */ name) => ui.request("choose_method", { place, name });
  const methods = menu(`Method ${place + 1}`, choose);
  const remove = button("×", () => choose(null), { "aria-label": `Remove method ${place + 1}` });
  const [points, tree] = [
    scatter({}, `Points, method ${place + 1}`),
    dendrogram({}, `Dendrogram, method ${place + 1}`),
  ];
  const facts = html("p", { class: "hc-note hc-compare-facts" });
  const { element, head, heading } = panel("", points.element, tree.element, facts);
  if (ui.live) fill(head, methods.input, remove);
  return {
    element,
    /** @param {any} scene @param {any} shown */
    show(scene, { name, title, groups, sizes, silhouette, correlation, line, tree: drawing }) {
      fill(heading, title);
      methods.show(
        name,
        scene.menu.map((/** @type {string[]} */ [key, text]) => [key, key === name ? title : text]),
      );
      remove.hidden = scene.sides.length <= 2;
      points.element.classList.toggle("hc-crowded", scene.given > MOST_LABELS);
      points.show(scene.points, {
        groups,
        over: ({ at, radius }) =>
          at
            .slice(scene.given)
            .map(([cx, cy]) => svg("circle", { class: "hc-added", cx, cy, r: 0.5 * radius })),
      });
      tree.element.hidden = !drawing;
      if (!tree.element.hidden)
        tree.show(drawing, {
          groups,
          over: ({ y, left, right }) => [
            line != null && svg("path", { class: "hc-level", d: `M${left} ${y(line)}H${right}` }),
          ],
        });
      const listed = `${sizes.slice(0, MOST_SIZES).join(", ")}${sizes.length > MOST_SIZES ? ", …" : ""}`;
      const lines = [
        `Sizes ${listed}`,
        `Silhouette ${silhouette ?? "undefined"}`,
        `Cophenetic correlation ${correlation}`,
      ];
      fill(
        facts,
        lines.map((text) => html("span", {}, text)),
      );
    },
  };
}
