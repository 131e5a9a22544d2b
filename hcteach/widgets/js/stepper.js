import { widget } from "hcteach/shell.js";
import { menu, panel, slider } from "hcteach/controls.js";
import { dendrogram } from "hcteach/dendrogram.js";
import { fill, html, set } from "hcteach/dom.js";
import { linkWithin } from "hcteach/linking.js";
import { scatter } from "hcteach/scatter.js";
import { table } from "hcteach/table.js";

export default widget((ui) => {
  const methods = menu("Method", (method) => ui.update({ method }));
  const step = slider("Step", { min: 1, max: 1 }, (value) => ui.set("step", value));
  const [points, tree, numbers] = [scatter(), dendrogram(), table()];
  const says = html("p", { class: "hc-says", role: "status" });
  const panels = [panel("Points", points.element), panel("Dendrogram", tree.element), panel("Table", numbers.element)];
  fill(
    ui.root,
    html("div", { class: "hc-row" }, ui.live && methods.element, step.element),
    says,
    html("div", { class: "hc-panels" }, panels.map(({ element }) => element)),
  );
  const relink = linkWithin(ui.root);
  ui.watch("step");
  return (scene) => {
    const at = Math.min(ui.get("step"), scene.says.length);
    methods.show(scene.method, scene.methods);
    set(step.input, { max: scene.says.length });
    step.show(at);
    fill(says, scene.says[at - 1]);
    points.show(scene.points);
    tree.show(scene.tree);
    numbers.show(scene.tables[at - 1]);
    relink();
  };
});
