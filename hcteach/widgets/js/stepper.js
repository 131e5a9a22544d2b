// The stepper. Stepping needs nothing but the scene; changing the data or method asks Python.
import { widget } from "hcteach/shell.js";
import { dataChooser } from "hcteach/chooser.js";
import { button, checkbox, enable, field, menu, panel } from "hcteach/controls.js";
import { changeDetector, fill, html, retouch, set } from "hcteach/dom.js";
import { linkWithin } from "hcteach/linking.js";
import { table, tableKey } from "hcteach/table.js";
import { Film } from "./film.js";
import { pictures } from "./pictures.js";
import { transport } from "./transport.js";
import { readouts, weightBars, workingLine } from "./working.js";

/** @import { Ui } from "hcteach/shell.js" */
/** @typedef {[name: string, value: unknown, choices: string[]]} MethodOption */

export default widget((ui) => {
  /** @type {Film} */
  let film;
  const steps = transport(ui);
  const methods = menu("Method", (method) => ui.update({ method }));
  const [data, options] = [dataChooser(ui), optionFields(ui)];
  const says = html("p", { class: "hc-says hc-fixed", role: "status", tabindex: 0 });

  const add = (/** @type {number[]} */ xy) => ui.request("add_point", { xy });
  const remove = (/** @type {number} */ index) => ui.request("remove_point", { index });
  /** @type {(index: number, xy: number[], isDone: boolean) => void} */
  const move = (index, xy, isDone) => {
    steps.pause();
    ui.request("move_point", { index, xy, is_done: isDone }, `move ${index}`);
  };
  const drawn = pictures(ui.live ? { onMove: move, onAdd: add, onRemove: remove } : {}, {
    onPick: (merge) => steps.jump(film.scene.drawnAt[merge]),
  });
  const adder = button("Add", () => add(drawn.points.freeSpot()), { "aria-label": "Add a point" });
  const remover = button("Remove", () => remove(drawn.points.active()), {
    title: "Remove the point that was last clicked",
  });
  let isPointChosen = false;
  const [isNewMethod, isNewData] = [changeDetector(), changeDetector()];
  const nameRemover = () => {
    enable(remover, isPointChosen);
    fill(remover, "Remove ", isPointChosen && film.scene.points.labels[drawn.points.active()]);
  };
  drawn.points.element.addEventListener("focusin", () => {
    isPointChosen = true;
    nameRemover();
  });

  const preview = checkbox("Preview", (isOn) => ui.set("preview", isOn));
  drawn.treePanel.head.append(preview.element);
  ui.watch("preview");

  const numbers = table();
  const key = html("div", { class: "hc-key hc-note" });
  const tablePanel = panel("", numbers.element, key);
  const editor = button("Edit data", () => {
    steps.jump(0);
    queueMicrotask(numbers.focus); // once the data's table is drawn
  });
  const working = html("div", {
    class: "hc-scroll",
    role: "group",
    "aria-label": "Working",
    tabindex: 0,
  });
  const workingPanel = panel("", working);

  if (ui.live) {
    drawn.pointsPanel.head.append(adder, remover);
    tablePanel.head.append(editor);
  }
  const title = html("p", { class: "hc-title" });
  const panels = [drawn.pointsPanel, drawn.treePanel, tablePanel, workingPanel];
  fill(
    ui.root,
    ui.live
      ? html("div", { class: "hc-row" }, methods.element, data.element, options.element)
      : title,
    ui.live && data.form,
    steps.element,
    says,
    html(
      "div",
      { class: "hc-panels hc-stepper" },
      panels.map(({ element }) => element),
    ),
  );
  const relink = linkWithin(ui.root, drawn.points.spotlight);

  /** @param {any} scene */
  function showSettings(scene) {
    fill(title, `${scene.title} on ${scene.menu.title}`);
    methods.show(scene.method, scene.methods);
    options.show(scene.options);
    data.show(scene.menu);
    adder.hidden = !scene.points.exact;
    if (isNewMethod(scene.method)) working.scrollTop = 0;
    if (isNewData(scene.menu.origin)) isPointChosen = false;
  }

  /** @param {any} scene */
  function showStart({ summary, preface, credit, given }) {
    retouch(says, html("strong", {}, "The rule. "), summary);
    /** @type {import("hcteach/table.js").Handlers["onEdit"]} */
    const onEdit = ([[row], other], value, column) =>
      ui.request("edit_cell", { row, column: other?.[0] ?? column, value });
    showTable(given, ui.live ? { onEdit } : {});
    retouch(key, ui.live && "Click a number, or press Enter on it, to change it.");
    fill(workingPanel.heading, "How it works");
    retouch(
      working,
      paragraphs([...preface, "Point at anything to see it in the other panels.", credit]),
    );
  }

  /**
   * @param {import("./film.js").Board} board
   * @param {number} step
   * @param {import("./film.js").Item} [weights]
   */
  function showBoard(board, step, weights) {
    const remarks = board.remarks.map((text) => html("span", { class: "hc-remark" }, ` ${text}`));
    retouch(says, board.says, remarks);
    showTable(film.unpacked(board.table));
    retouch(key, tableKey(board.table), board.isExcerpt && html("span", {}, "closest rivals only"));
    fill(workingPanel.heading, "Working");
    const closing = [
      ...(board.leftOut ? [`And ${board.leftOut} more, for the clusters not shown.`] : []),
      ...(step === film.last ? film.scene.epilogue : []),
      (board.workings.length && film.scene.preface[0]) || film.scene.summary,
    ];
    const lines = board.workings.map((line) => workingLine(film, line));
    retouch(
      working,
      readouts(film, step),
      weights && weightBars(weights),
      lines,
      paragraphs(closing),
    );
  }

  /** @type {typeof numbers.show} */
  function showTable(shown, handlers) {
    set(fill(tablePanel.heading, shown.caption), { title: shown.caption });
    numbers.show(shown, handlers);
  }

  return (scene) => {
    if (scene !== film?.scene) film = new Film(scene);
    showSettings(scene);
    const step = steps.show(film.last);
    const board = film.boards[step];
    const hint = scene.points.exact
      ? ui.live && "Drag a point, or double-click to add one."
      : "Distances here are approximate.";
    preview.show(ui.get("preview"));
    const future = ui.get("preview") || scene.isDragging ? "faint" : "hidden";
    const { weights } = drawn.show(film, step, future, hint);
    if (step === 0 && scene.given) showStart(scene);
    else if (board) showBoard(board, step, weights);
    editor.hidden = step === 0;
    nameRemover();
    relink();
  };
});

/** @param {string[]} texts */
function paragraphs(texts) {
  return texts.map((text) => html("p", { class: "hc-prose" }, text));
}

/** A control for each of the method's options. @param {Ui} ui */
function optionFields(ui) {
  const element = html("span", { class: "hc-method-options" });
  /** @type {{element: HTMLElement, show: (value: any) => void}[]} */
  let controls = [];
  let listed = "";

  /** @param {MethodOption} option */
  function control([name, current, choices]) {
    const send = (/** @type {unknown} */ value) => ui.request("set_option", { name, value });
    if (typeof current === "boolean") return checkbox(name, send);
    if (choices.length) {
      const { element, show } = menu(name, send);
      const entries = choices.map((each) => /** @type {[string, string]} */ ([each, each]));
      return { element, show: (/** @type {string} */ value) => show(value, entries) };
    }
    /** @param {string} text */
    const typed = (text) => {
      const number = Number(text.replace(",", "."));
      return send(text.trim() ? (Number.isFinite(number) ? number : text.trim()) : null);
    };
    return field(
      name,
      typed,
      typeof current === "string" ? 6 : Math.max(1, `${current ?? ""}`.length),
    );
  }

  return {
    element,
    /** @param {MethodOption[]} options */
    show(options) {
      const names = options.map(([name]) => name).join();
      if (names !== listed) controls = options.map(control);
      if (names !== listed)
        fill(
          element,
          controls.map((each) => each.element),
        );
      listed = names;
      options.forEach(([, value], index) => controls[index].show(value ?? ""));
    },
  };
}
