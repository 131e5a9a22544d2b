import { widget } from "hcteach/shell.js";
import { menu } from "hcteach/controls.js";
import { fill, html } from "hcteach/dom.js";

export default widget((ui) => {
  const methods = menu("Method", (method) => ui.update({ method }));
  const bars = html("ol");
  fill(ui.root, ui.live && methods.element, bars);

  return (
    /** @type {{method: string, methods: string[][], heights: number[], texts: string[]}} */ scene,
  ) => {
    const max = Math.max(...scene.heights);
    const bar = (/** @type {number} */ value, /** @type {number} */ merge) =>
      html(
        "li",
        {},
        html("meter", { value, max, "aria-label": `Merge ${merge + 1}` }),
        " ",
        scene.texts[merge],
      );
    methods.show(scene.method, scene.methods);
    fill(bars, scene.heights.map(bar));
  };
});
