// A matrix as a table or a picture, with the pairs that share a cluster marked.
import { panel } from "hcteach/controls.js";
import { fill, html, retouch, set, svg } from "hcteach/dom.js";
import { table } from "hcteach/table.js";

/** @import { Tree } from "hcteach/dendrogram.js" */
/** @import { Partition } from "./cut.js" */

export function matrixPanel() {
  const numbers = table();
  const picture = svg("svg", { class: "hc-cut-picture", role: "img" });
  const [aside, key] = [html("span", { class: "hc-correlation" }), html("p", { class: "hc-note" })];
  const { element, head, heading } = panel("", numbers.element, picture, key);
  head.append(aside);
  return {
    element,
    /** @param {any} matrix @param {Tree} tree @param {Partition} partition @param {string} remark */
    show(matrix, { order }, { groups, sizes }, remark) {
      fill(heading, matrix.title);
      fill(aside, remark);
      numbers.element.hidden = !matrix.table;
      set(picture, { hidden: Boolean(matrix.table) });
      if (matrix.table) {
        /** @type {import("hcteach/table.js").Table} */
        const { rows, columns } = matrix.table;
        const together = rows.flatMap((row, r) =>
          columns.flatMap((column, c) =>
            groups[row.about[0][0]] === groups[column.about[0][0]]
              ? [[`${r},${c}`, ["together"]]]
              : [],
          ),
        );
        numbers.show({ ...matrix.table, marks: Object.fromEntries(together) });
        fill(key, "Pairs in bold share a cluster.");
        return;
      }
      const blocks = sizes.map((size, number) => {
        const start = order.findIndex((leaf) => groups[leaf] === number);
        return svg("rect", { x: start, y: start, width: size, height: size });
      });
      const side = order.length;
      set(picture, { viewBox: `0 0 ${side} ${side}`, "aria-label": `${matrix.title}, shaded` });
      retouch(picture, svg("image", { href: matrix.image, width: side, height: side }), blocks);
      fill(key, "In leaf order, before flips. Darker is closer; a box is a cluster.");
    },
  };
}
