// The points and the dendrogram of a film, side by side.
import { panel } from "hcteach/controls.js";
import { dendrogram } from "hcteach/dendrogram.js";
import { fill, html } from "hcteach/dom.js";
import { scatter } from "hcteach/scatter.js";
import { overlay } from "./overlay.js";

/** @import { Child } from "hcteach/dom.js" */
/** @import { Film } from "./film.js" */

/**
 * @param {Parameters<typeof scatter>[0]} onPoints
 * @param {Parameters<typeof dendrogram>[0]} onTree
 */
export function pictures(onPoints, onTree) {
  const [points, tree] = [scatter(onPoints), dendrogram(onTree)];
  const key = html("div", { class: "hc-key hc-note" });
  const pointsPanel = panel("Points", points.element, key);
  return {
    points,
    pointsPanel,
    treePanel: panel("Dendrogram", tree.element),
    /**
     * @param {Film} film
     * @param {number} step
     * @param {"faint" | "hidden"} future How to draw the links that are still to come.
     * @param {Child} hint What to say under the points while there is no key.
     */
    show(film, step, future, hint) {
      const groups = film.groups(step);
      const extras = overlay(film, step, groups);
      points.show(film.scene.points, { groups, outlines: true, ...extras });
      fill(key, extras.key.some(Boolean) ? extras.key : hint);
      tree.show(film.scene.tree, {
        groups,
        state(merge) {
          const at = film.scene.drawnAt[merge] ?? Infinity;
          return at < step ? "drawn" : at === step ? "current" : future;
        },
      });
      return extras;
    },
  };
}
