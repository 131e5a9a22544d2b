import { widget } from "hcteach/shell.js";
import { marker } from "hcteach/chart.js";
import { dataChooser } from "hcteach/chooser.js";
import { button, checkbox, enable, menu, panel, slider } from "hcteach/controls.js";
import { dendrogram } from "hcteach/dendrogram.js";
import { fill, html, set, svg } from "hcteach/dom.js";
import { about, linkWithin } from "hcteach/linking.js";
import { scatter } from "hcteach/scatter.js";
import { cutLine } from "./cut_line.js";
import { matrixPanel } from "./cut_matrix.js";

/** @import { Plot, Tree } from "hcteach/dendrogram.js" */
/** @typedef {{groups: number[], sizes: number[], silhouette: string?, silhouettes: string[]}} Partition */

const MOST_KNOBS = 40;
const MOST_NAMES = 8;
const MOST_SHORT_ROWS = 6;

export default widget((ui) => {
  const chooser = dataChooser(ui);
  const setK = (/** @type {number} */ k) =>
    ui.set("position", { k: Math.max(1, Math.min(k, ui.get("scene").most)) });
  const methods = menu("Method", (method) => ui.update({ method }));
  const count = slider("Clusters k", { min: 1, max: 2 }, setK);
  const toggle = checkbox("Matrices", (isOn) => ui.set("matrices", isOn));
  const unflip = button("Undo flips", () => ui.set("flipped", []));
  const flip = (/** @type {number} */ merge) => {
    const flipped = new Set(ui.get("flipped"));
    if (!flipped.delete(merge)) flipped.add(merge);
    ui.set("flipped", [...flipped]);
  };
  const tree = dendrogram({ onPick: flip });
  const line = cutLine(tree, {
    onDrag(height) {
      const scene = ui.get("scene");
      ui.set("position", atHeight(scene, height) ? { height } : { k: scene.most });
    },
    onStep: (by) => setK(k + by),
  });
  const points = scatter();
  const says = html("p", { class: "hc-says hc-cut-says", role: "status" });
  const hint = html("p", { class: "hc-note" });
  const cards = html("ul", { class: "hc-cut-clusters", "aria-label": "Clusters", tabindex: 0 });
  const treePanel = panel("Dendrogram", tree.element, hint);
  treePanel.head.append(unflip);
  const pair = [matrixPanel(), matrixPanel()];
  const lower = html(
    "div",
    { class: "hc-panels hc-cut-matrices" },
    pair.map(({ element }) => element),
  );
  count.element.classList.add("hc-cut-count");
  fill(
    ui.root,
    html(
      "div",
      { class: "hc-row" },
      ui.live && chooser.element,
      ui.live && methods.element,
      count.element,
      toggle.element,
    ),
    ui.live && chooser.form,
    says,
    html(
      "div",
      { class: "hc-panels hc-cut-main" },
      treePanel.element,
      panel("Objects", points.element).element,
    ),
    cards,
    lower,
  );
  const relink = linkWithin(ui.root, points.spotlight);
  ui.watch("position", "flipped", "matrices");

  let k = 1;
  /** @type {{tree?: Tree, flipped?: number[], partition?: Partition}} What is on the screen. */
  let drawn = {};
  return (scene) => {
    chooser.show(scene.data);
    const [position, flipped] = [ui.get("position"), ui.get("flipped")];
    /** @type {Partition} */
    const partition =
      atHeight(scene, position.height) ??
      scene.partitions[Math.min(position.k ?? Infinity, scene.most) - 1];
    const { groups, sizes } = partition;
    k = sizes.length;
    const height = position.height ?? scene.lines[k - 1];
    methods.show(scene.method, scene.methods);
    set(count.input, { max: scene.most });
    count.show(k);
    const limit = scene.most < groups.length ? ` (up to k = ${scene.most})` : "";
    fill(hint, `Drag the line${limit}. Click a merge to flip it.`);
    toggle.show(ui.get("matrices"));
    lower.classList.toggle("hc-large", scene.matrices[0].table?.rows.length > MOST_SHORT_ROWS);
    lower.hidden = !ui.get("matrices");
    enable(unflip, flipped.length > 0);
    fill(says, summary(partition, height, flipped.length > 0, hidesInversion(scene, height, k)));
    line.show({
      height: height ?? scene.tree.y.at(1 - k || -1),
      isExact: height != null,
      k,
      most: scene.most,
      tree: scene.tree,
    });

    const isNew = drawn.tree !== scene.tree || drawn.partition !== partition;
    if (isNew || drawn.flipped !== flipped) {
      const placed = withFlips(scene.tree, flipped);
      tree.show(placed, {
        groups,
        over: (plot) => (line.place(plot), knobs(placed, flipped, plot, flip)),
      });
    }
    if (isNew) {
      points.show(scene.points, { groups, outlines: true });
      fill(
        cards,
        sizes.map((_, number) => card(partition, number, scene.tree.labels)),
      );
      pair[0].show(scene.matrices[0], scene.tree, partition, "");
      pair[1].show(scene.matrices[1], scene.tree, partition, `correlation ${scene.correlation}`);
    }
    drawn = { tree: scene.tree, flipped, partition };
    relink();
  };
});

/**
 * The partition that Python found for this height, unless it has too many clusters to show.
 * @param {{levels: number[][], direction: number, partitions: Partition[]}} scene
 * @param {number} height
 */
function atHeight({ levels, direction, partitions }, height) {
  return partitions[levels.find(([least]) => direction * height >= least)?.[1] ?? -1];
}

/**
 * Whether there are more clusters than the merges above the line account for.
 * @param {{tree: Tree, direction: number}} scene
 * @param {number} height
 * @param {number} k
 */
function hidesInversion({ tree, direction }, height, k) {
  const above = tree.y.slice(tree.labels.length).filter((y) => direction * (y - height) > 0);
  return tree.inversions.length > 0 && k > above.length + 1;
}

/** @param {Partition} partition @param {number?} height @param {boolean} isFlipped @param {boolean} isInverted */
function summary({ sizes, silhouette }, height, isFlipped, isInverted) {
  const listed =
    sizes.length > 1 && sizes.length <= MOST_NAMES ? ` of sizes ${sizes.join(", ")}` : "";
  return [
    html("strong", {}, `${sizes.length} cluster${sizes.length > 1 ? "s" : ""}`),
    `${listed}. Silhouette: ${silhouette ?? "undefined for this k"}.`,
    height == null &&
      " No line gives this k, because heights tie or are out of order: the last merges are undone instead.",
    isInverted &&
      height != null &&
      " A merge below the line is undone too, since it contains one above it.",
    isFlipped &&
      height != null &&
      " Flipping changed the order of the leaves, and no cluster, height or matrix.",
  ];
}

/**
 * The drawing with the two branches of some merges exchanged.
 * @param {Tree} tree
 * @param {number[]} flipped
 * @returns {Tree}
 */
function withFlips(tree, flipped) {
  if (!flipped.length) return tree;
  const leaves = tree.labels.map((_, leaf) => [leaf]);
  tree.merges.forEach(([a, b], merge) => {
    const [left, right] = tree.x[a] < tree.x[b] !== flipped.includes(merge) ? [a, b] : [b, a];
    leaves.push([...leaves[left], ...leaves[right]]);
  });
  const order = leaves[leaves.length - 1];
  const x = tree.labels.map((_, leaf) => order.indexOf(leaf));
  for (const [a, b] of tree.merges) x.push((x[a] + x[b]) / 2);
  return { ...tree, order, x };
}

/**
 * A dot on each merge, filled once it is flipped. It takes clicks, as its parent's leg ends there.
 * @param {Tree} tree
 * @param {number[]} flipped
 * @param {Plot} plot
 * @param {(merge: number) => void} flip
 */
function knobs({ labels, merges, x, y }, flipped, plot, flip) {
  return merges.map((_, merge) => {
    const [node, isFlipped] = [labels.length + merge, flipped.includes(merge)];
    const place = {
      cx: plot.x(x[node]),
      cy: plot.y(y[node]),
      r: plot.em * (labels.length > 15 ? 0.25 : 0.36),
      onclick: () => flip(merge),
    };
    const isShown = isFlipped || labels.length <= MOST_KNOBS;
    return (
      isShown && svg("circle", { class: `hc-knob${isFlipped ? " hc-flipped" : ""}`, ...place })
    );
  });
}

/** @param {Partition} partition @param {number} number @param {string[]} labels */
function card({ groups, sizes, silhouette, silhouettes }, number, labels) {
  const members = [...groups.keys()].filter((index) => groups[index] === number);
  const names = members
    .slice(0, MOST_NAMES)
    .map((index) => labels[index])
    .join(", ");
  const sign = svg(
    "svg",
    { viewBox: "-1.5 -1.5 3 3", "aria-hidden": "true" },
    svg("path", marker(number, 1)),
  );
  const facts = `size ${sizes[number]}${silhouette ? ` · silhouette ${silhouettes[number]}` : ""}`;
  const title = html(
    "span",
    {},
    sign,
    html("strong", {}, names, members.length > MOST_NAMES && ", …"),
  );
  return about(html("li", { title: names }, title, html("span", { class: "hc-note" }, facts)), [
    members,
  ]);
}
