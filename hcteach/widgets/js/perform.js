// You be the algorithm. Python judges every pick and every number.
import { widget } from "hcteach/shell.js";
import { dataChooser } from "hcteach/chooser.js";
import { button, enable, menu, panel } from "hcteach/controls.js";
import { changeDetector, fill, html, set } from "hcteach/dom.js";
import { about, linkWithin } from "hcteach/linking.js";
import { table, tableKey } from "hcteach/table.js";
import { Film } from "./film.js";
import { pictures } from "./pictures.js";
import { workingLine } from "./working.js";

/** @import { Ui } from "hcteach/shell.js" */
/** @import { Working } from "./film.js" */

/** @type {Record<string, string>} */
const SIGNS = { correct: "✓", hint: "?", incorrect: "✗" };
const MOST_IN_SMALL_TABLE = 9;
const HOW_TO_PICK = [
  "Pick from the table.",
  "Click a point, or pick from the table.",
  "Click two points, or pick from the table.",
];

export default widget((ui) => {
  /** @type {Film} */
  let film;
  /** @type {number[]} Points clicked towards a pick. */
  let clicked = [];

  const [methods, data] = [menu("Method", (method) => ui.update({ method })), dataChooser(ui)];
  const row = newRow(ui);
  const hint = button("Hint", () => ui.request("hint", { line: row.current() }));
  const undo = button("Undo", () => ui.request("undo"));
  const again = button("Start again", () => ui.update({ picks: [] }));
  const title = html("span", { class: "hc-title" });
  const question = html("p", { class: "hc-says hc-fixed", role: "status", tabindex: 0 });

  const drawn = pictures(ui.live ? { onPick: clickPoint } : {}, {});
  const numbers = table();
  const key = html("div", { class: "hc-key hc-note" });
  const tablePanel = panel("", numbers.element, key);
  const verdict = html("div", { class: "hc-feedback", role: "status", tabindex: 0 });
  const answer = html("textarea", {
    class: "hc-answer",
    readonly: true,
    "aria-label": "Your steps as Python",
  });
  const copy = button("Copy", copyAnswer, { class: "hc-primary" });
  const workPanel = panel("Your work", verdict, row.element, answer);
  workPanel.head.append(copy);

  const isFree = ui.live && !ui.get("scene").title;
  const actions = ui.live && html("div", { class: "hc-row hc-actions" }, hint, undo, again);
  const panels = [tablePanel, workPanel, drawn.pointsPanel, drawn.treePanel];
  const grid = html(
    "div",
    { class: "hc-panels hc-perform" },
    panels.map(({ element }) => element),
  );
  fill(
    ui.root,
    html("div", { class: "hc-row" }, isFree ? [methods.element, data.element] : title, actions),
    isFree && data.form,
    question,
    grid,
  );
  const relink = linkWithin(ui.root, drawn.points.spotlight);

  function copyAnswer() {
    answer.select();
    fill(copy, document.execCommand("copy") ? "Copied" : "Press Ctrl+C");
  }

  function clickPoint(/** @type {number} */ index) {
    const needed = film.scene.pointsToPick;
    if (!needed) return;
    clicked = clicked.includes(index) ? [] : [...clicked, index];
    if (clicked.length === needed) ui.request("pick_objects", { objects: clicked.splice(0) });
    showPictures();
  }

  function showPictures() {
    const { points, pointsToPick } = film.scene;
    const note = points.exact ? "" : "Distances here are approximate.";
    drawn.show(film, film.last, "hidden", note, { selected: clicked, stepName: "last step" });
    const first = clicked.length ? `: ${points.labels[clicked[0]]} and which other?` : "";
    fill(drawn.pointsPanel.heading, "Points", pointsToPick > 1 && first);
  }

  /** @param {any} scene */
  function showVerdict({ message, rule }) {
    const { status = "rule", headline = "The rule.", text = rule } = message;
    const sign = status in SIGNS && html("span", { "aria-hidden": "true" }, `${SIGNS[status]} `);
    set(verdict, { "data-status": status });
    fill(verdict, html("strong", {}, sign, headline), ` ${text.join(" ")}`).scrollTo(0, 0);
  }

  return (scene) => {
    const hadFocus = [numbers.element, row.element, drawn.points.element, hint].some((part) =>
      part.contains(document.activeElement),
    );
    const wasTyping = film?.scene.pending.length > 0;
    const [isTyping, isOver] = [scene.pending.length > 0, "answer" in scene];
    const isPicking = ui.live && !isTyping && !isOver;
    [film, clicked] = [new Film(scene), []];

    fill(title, scene.title || scene.menu.title);
    methods.show(scene.method, scene.methods);
    data.show(scene.menu);
    enable(hint, !isOver);
    for (const control of [undo, again]) enable(control, film.last > 0);
    const how = ui.live
      ? isPicking && HOW_TO_PICK[scene.pointsToPick]
      : "To answer, run this in a notebook.";
    fill(question, html("strong", {}, scene.question), how && ` ${how}`);

    fill(tablePanel.heading, scene.table.caption);
    const onPick = (/** @type {number[][]} */ clusters) => ui.request("pick_option", { clusters });
    numbers.show(scene.table, isPicking ? { onPick } : {});
    fill(key, tableKey(scene.table));
    showPictures();
    showVerdict(scene);
    [answer.hidden, copy.hidden, row.element.hidden] = [
      !isOver,
      !isOver,
      isOver || !scene.row.length,
    ];
    row.show(film, hadFocus);
    answer.value = scene.answer ?? "";
    fill(copy, "Copy");
    // Not on a cell, whose links would light up like a suggestion.
    if (hadFocus && wasTyping && !isTyping) question.focus({ preventScroll: true });
    grid.classList.toggle("hc-large", scene.points.xy.length > MOST_IN_SMALL_TABLE);
    relink();
  };
});

/** The new row's arithmetic, with a box for each value that is still to be typed. @param {Ui} ui */
function newRow(ui) {
  const element = html("div", {
    class: "hc-scroll",
    role: "group",
    "aria-label": "The new row",
    tabindex: 0,
  });
  /** @type {Map<number, HTMLInputElement>} Kept between scenes, and with them what was typed. */
  let boxes = new Map();
  const isNewRow = changeDetector();
  let current = 0;

  /** @param {number} line @param {string} name */
  function box(line, name) {
    const input = html("input", { type: "text", size: 7, autocomplete: "off", "aria-label": name });
    input.addEventListener("focus", () => (current = line));
    return input;
  }

  return {
    element,
    current: () => current,
    /** @param {Film} film @param {boolean} takesFocus */
    show(film, takesFocus) {
      /** @type {{pending: number[], message: any, boards: unknown, row: Working[]}} */
      const { pending, message, boards, row } = film.scene;
      if (isNewRow(JSON.stringify(boards))) [boxes, current] = [new Map(), 0];
      const lines = row.map((working, line) => {
        if (!pending.includes(line)) return workingLine(film, working);
        const input = boxes.get(line) ?? box(line, working.name);
        boxes.set(line, input);
        if (message.line === line) input.ariaInvalid = "true";
        const check = () => ui.request("enter", { line, value: input.value });
        input.onkeydown = (event) => void (event.key === "Enter" && check());
        const checker = button("Check", check, {
          "aria-label": `Check ${working.name}`,
          tabindex: -1,
        });
        const entry = html(
          "p",
          { class: "hc-working hc-entry" },
          `${working.name} = `,
          input,
          checker,
        );
        return about(entry, working.about.map(film.members));
      });
      const next = pending.find((line) => line >= current) ?? pending[0];
      fill(element, lines);
      if (takesFocus) boxes.get(next)?.focus();
    },
  };
}
