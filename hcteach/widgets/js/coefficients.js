import { widget } from "hcteach/shell.js";
import { dataChooser } from "hcteach/chooser.js";
import { button, checkbox, field, menu, panel, slider } from "hcteach/controls.js";
import { dendrogram } from "hcteach/dendrogram.js";
import { fill, html, set } from "hcteach/dom.js";
import { table } from "hcteach/table.js";

/** @import { Ui } from "hcteach/shell.js" */

const NOTCHES = 24; // per unit, so that halves, thirds, quarters and eighths can all be reached

export default widget((ui) => {
  const chooser = dataChooser(ui);
  const presets = menu("Preset", (method) => ui.update({ method }));
  const squared = checkbox("Squared distances", (squared) => ui.request("square", { squared }));
  const balanced = checkbox("Keep αj + αk + β = 1", (isOn) => ui.set("balanced", isOn));
  const rows = [
    row(ui, 0, "αj", -0.5),
    row(ui, 1, "αk", -0.5),
    row(ui, 2, "β", -1),
    row(ui, 3, "γ", -1),
  ];
  const [rule, bySize] = [html("p", { class: "hc-rule" }), html("p", { class: "hc-note" })];
  const says = html("p", { class: "hc-says", role: "status" });
  const [tree, inversions] = [dendrogram(), html("span")];
  const treePanel = panel("Dendrogram", tree.element);
  treePanel.head.append(inversions);
  const [conditions, sizes] = [
    html("div", { class: "hc-conditions", tabindex: 0 }),
    html("p", { class: "hc-note" }),
  ];

  const ask = button("Show one", () =>
    ui.set("show_counterexample", !ui.get("show_counterexample")),
  );
  const [matrix, inverted] = [table(), dendrogram({}, "Dendrogram of the counterexample")];
  const [example, remark] = [
    html("div", { class: "hc-example" }, matrix.element, inverted.element),
    html("p"),
  ];
  const examplePanel = panel("Counterexample", example, remark);
  examplePanel.head.append(ask);
  const panels = [
    panel("Coefficients", rule, ...rows.map(({ element }) => element), bySize),
    treePanel,
    panel("Can it invert?", conditions),
    examplePanel,
  ];
  fill(
    ui.root,
    ui.live &&
      html(
        "div",
        { class: "hc-row" },
        chooser.element,
        presets.element,
        squared.element,
        balanced.element,
      ),
    ui.live && chooser.form,
    says,
    html(
      "div",
      { class: "hc-coefficients" },
      panels.map(({ element }) => element),
    ),
  );
  ui.watch("balanced", "show_counterexample");

  return (scene) => {
    chooser.show(scene.data);
    presets.show(scene.method, scene.menu);
    squared.show(scene.squared);
    balanced.show(ui.get("balanced"));
    rows.forEach(({ show }, index) => show(scene.coefficients[index]));
    const d = scene.squared ? "d²" : "d";
    fill(
      rule,
      `${d}(i, j∪k) = αj·${d}(i,j) + αk·${d}(i,k) + β·${d}(j,k) + γ·|${d}(i,j) - ${d}(i,k)|`,
    );
    fill(
      bySize,
      scene.sizes &&
        `The numbers are for Ni = Nj = Nk = 1.${ui.live ? " Moving one makes all four constant." : ""}`,
    );
    fill(says, scene.headline);
    fill(inversions, scene.inversions);
    tree.show(scene.tree);
    fill(sizes, scene.sizes);
    fill(
      conditions,
      checklist("Milligan's conditions (sufficient)", scene.milligan),
      checklist("Exact conditions (necessary too)", scene.exact),
      sizes,
    );

    const found = scene.counterexample;
    const isShown = Boolean(found && ui.get("show_counterexample"));
    [ask.hidden, example.hidden] = [!found, !isShown];
    fill(ask, isShown ? "Hide it" : "Show one");
    const absent = scene.monotone
      ? "There is none: no matrix makes this rule invert."
      : "No small matrix was found on which this rule inverts.";
    fill(
      remark,
      isShown
        ? found.working
        : found
          ? "Some matrix makes this rule invert. Can you find one before you look?"
          : absent,
    );
    set(remark, { class: isShown ? "hc-note" : "hc-empty" });
    if (!isShown) return;
    matrix.show(found.table);
    inverted.show(found.tree);
  };
});

/** A slider and a box to type in. @param {Ui} ui @param {number} index @param {string} symbol @param {number} low */
function row(ui, index, symbol, low) {
  const change = (/** @type {number | string} */ value) => {
    const { name } = ui.get("scene").coefficients[index];
    ui.request("change", { name, value }, name);
  };
  const notches = slider(symbol, { min: low * NOTCHES, max: (low + 2) * NOTCHES }, (at) =>
    change(at / NOTCHES),
  );
  const box = field(`${symbol} as a number or fraction`, change);
  set(box.input, { "aria-label": `${symbol} as a number or fraction` });
  const [fixed, formula] = [html("span"), html("span", { class: "hc-note" })];
  return {
    element: html(
      "div",
      { class: "hc-coefficient" },
      ui.live ? [notches.element, box.input] : fixed,
      formula,
    ),
    /** @param {{value: number, text: string, formula: string}} coefficient */
    show({ value, text, formula: bySize }) {
      notches.show(Math.round(value * NOTCHES), text);
      box.show(text);
      fill(fixed, `${symbol} = ${text}`);
      fill(formula, bySize);
    },
  };
}

/** @param {string} title @param {[string, string, boolean][]} conditions */
function checklist(title, conditions) {
  const rows = conditions.map(([text, values, holds]) =>
    html(
      "tr",
      {},
      html("td", { class: holds ? "hc-holds" : "hc-fails" }, holds ? "✓ holds" : "✗ fails"),
      html("td", {}, text),
      html("td", {}, values),
    ),
  );
  return html("table", {}, html("caption", {}, title), html("tbody", {}, rows));
}
