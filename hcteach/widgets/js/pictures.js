// The points and the dendrogram of a film, side by side.
import { panel } from "hcteach/controls.js";
import { dendrogram } from "hcteach/dendrogram.js";
import { html, retouch } from "hcteach/dom.js";
import { scatter } from "hcteach/scatter.js";
import { keyEntry, overlay, RING } from "./overlay.js";

/** @import { Child } from "hcteach/dom.js" */
/** @import { Film } from "./film.js" */

/**
 * @param {Parameters<typeof scatter>[0]} onPoints
 * @param {Parameters<typeof dendrogram>[0]} onTree
 */
export function pictures(onPoints, onTree) {
  const [points, tree] = [scatter(onPoints), dendrogram(onTree)];
  const key = html("div", { class: "hc-key hc-note" });
  const treeKey = html("div", { class: "hc-key hc-note" });
  const pointsPanel = panel("Points", points.element, key);
  const treePanel = panel("Dendrogram", tree.element, treeKey);
  for (const { element } of [pointsPanel, treePanel]) element.classList.add("hc-picture");
  return {
    points,
    pointsPanel,
    treePanel,
    /**
     * @param {Film} film
     * @param {number} step
     * @param {"faint" | "hidden"} future How to draw the links that are still to come.
     * @param {Child} hint What to say under the points while there is no key.
     * @param {{selected?: number[], stepName?: string}} [more]
     */
    show(film, step, future, hint, { selected = [], stepName = "this step" } = {}) {
      const groups = film.groups(step);
      const extras = overlay(film, step, groups, stepName);
      points.show(film.scene.points, { groups, outlines: true, selected, ...extras });
      retouch(key, extras.key.some(Boolean) ? extras.key : hint);
      const drawnAt = (/** @type {number} */ merge) => film.scene.drawnAt[merge] ?? Infinity;
      tree.show(film.scene.tree, {
        groups,
        state: (merge) =>
          drawnAt(merge) < step ? "drawn" : drawnAt(merge) > step ? future : "current",
      });
      const hasInversion = film.scene.tree.inversions.some(
        (/** @type {number} */ merge) => drawnAt(merge) <= step,
      );
      retouch(
        treeKey,
        future === "faint" &&
          step < film.last &&
          keyEntry("still to come", "hc-future", "M-1.5 0H1.5"),
        hasInversion && keyEntry("inversion", "hc-ringed", RING),
      );
      return extras;
    },
  };
}
