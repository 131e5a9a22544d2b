// A table of numbers, walked by the arrow keys. Its cells can be picked or edited.
import { ARROWS, fill, html, rove, set } from "./dom.js";
import { about } from "./linking.js";

/** @import { About } from "./linking.js" */
/** @typedef {{text: string, about: About}} Heading */

/**
 * What `drawing.table` makes. `marks` holds names such as "chosen" under "row,column".
 * @typedef {{caption: string, rows: Heading[], columns: Heading[], cells: string[][],
 *   marks: Record<string, string[]>}} Table
 */

/**
 * @typedef {object} Handlers Each is told the clusters that the cell is about.
 * @property {(clusters: About) => void} [onPick] On a click, Enter or Space.
 * @property {(clusters: About, text: string, column: number) => void} [onEdit]
 */

const [SMALLEST_EM, LARGEST_EM] = [0.85, 1.15];

/** The caller shows the caption, which here only names the table for screen readers. */
export function table() {
  const grid = html("table", { class: "hc-table", role: "grid" });
  const element = html("div", { class: "hc-scroll" }, grid);
  /** @type {{cell: HTMLElement, row: number, column: number}[]} */
  let written = [];
  let active = [0, 0];
  new ResizeObserver(() => fit(grid, element)).observe(element, { box: "border-box" });

  function focusNearest(/** @type {number[]} */ [row, column], isFocused = true) {
    const far = written.map((w) => 100 * Math.abs(w.row - row) + Math.abs(w.column - column));
    rove(written.map(({ cell }) => cell), far.indexOf(Math.min(...far)), isFocused);
  }

  /** @param {Table} data @param {number} row @param {number} column @param {Handlers} handlers */
  function makeCell(data, row, column, { onPick, onEdit }) {
    const text = data.cells[row][column];
    if (!text) return html("td");
    const clusters = [...data.rows[row].about, ...data.columns[column].about];
    const marks = data.marks[`${row},${column}`] ?? [];
    const classes = marks.map((mark) => `hc-${mark}`).join(" ");
    const cell = html("td", { class: classes, title: marks.join(", ") || null }, text);
    const name = `${data.rows[row].text} and ${data.columns[column].text}`;
    const press = () =>
      onEdit ? edit(cell, name, (typed) => onEdit(clusters, typed, column)) : onPick?.(clusters);
    written.push({ cell, row, column });
    return set(about(cell, clusters), {
      onfocus: () => focusNearest((active = [row, column]), false),
      onclick: press,
      onkeydown(/** @type {KeyboardEvent} */ event) {
        if (event.target !== cell) return;
        const [dx, dy] = ARROWS[event.key] ?? [0, 0];
        if (dx || dy) focusNearest([row - dy, column + dx]);
        else if (["Enter", " "].includes(event.key)) press();
        else return;
        event.preventDefault();
      },
    });
  }

  return {
    element,
    focus: () => focusNearest(active),
    /** @param {Table} data @param {Handlers} [handlers] */
    show(data, handlers = {}) {
      const hadFocus = grid.contains(document.activeElement);
      const heading = (/** @type {Heading} */ of, /** @type {string} */ scope) =>
        about(html("th", { scope, title: of.text }, html("span", {}, of.text)), of.about);
      written = [];
      const rows = data.rows.map((of, row) => {
        const cells = data.columns.map((_, column) => makeCell(data, row, column, handlers));
        return html("tr", {}, heading(of, "row"), cells);
      });
      const head = html("tr", {}, html("td"), data.columns.map((of) => heading(of, "col")));
      fill(grid, html("thead", {}, head), html("tbody", {}, rows));
      set(grid, { "aria-label": data.caption });
      grid.classList.toggle("hc-pickable", Boolean(handlers.onPick || handlers.onEdit));
      focusNearest(active, hadFocus);
      grid.classList.toggle("hc-matrix", data.columns[0]?.about.length > 0);
      fit(grid, element);
    },
  };
}

/** A sample of each mark that a table has. @param {Table} data */
export function tableKey(data) {
  const used = new Set(Object.values(data.marks).flat());
  const names = { chosen: "chosen", tied: "tied", changed: "new" };
  return Object.entries(names).map(
    ([mark, name]) => used.has(mark) && html("span", { class: `hc-sample hc-${mark}` }, name),
  );
}

/**
 * Shorten the headings and shrink the type if a table needs it, and bring its chosen cell into view.
 * @param {HTMLElement} grid
 * @param {HTMLElement} box
 */
function fit(grid, box) {
  const room = () => 0.97 * Math.min(box.offsetWidth / grid.offsetWidth, box.offsetHeight / grid.offsetHeight);
  grid.style.fontSize = `${LARGEST_EM}em`;
  grid.classList.remove("hc-tight");
  grid.classList.toggle("hc-tight", box.offsetWidth < 0.9 * grid.offsetWidth);
  if (room() < 1) grid.style.fontSize = `${Math.max(SMALLEST_EM, LARGEST_EM * room())}em`;
  const cell = grid.querySelector(".hc-chosen");
  if (!(cell instanceof HTMLElement) || grid.contains(document.activeElement)) return;
  // Not scrollIntoView, which would move the notebook too.
  const beyond = cell.offsetLeft + cell.offsetWidth - box.clientWidth;
  box.scrollTo(beyond + 4, cell.offsetTop + cell.offsetHeight - box.clientHeight + 4);
}

/**
 * Lay a text box over a cell. Enter or leaving it commits, and Escape gives up.
 * @param {HTMLElement} cell
 * @param {string} name
 * @param {(text: string) => void} commit
 */
function edit(cell, name, commit) {
  if (cell.querySelector("input")) return;
  const before = cell.textContent ?? "";
  const input = html("input", { type: "text", value: before, "aria-label": name });
  input.addEventListener("blur", () => {
    if (input.value !== before) commit(input.value);
    setTimeout(() => input.remove());
  });
  input.addEventListener("keydown", (event) => {
    if (event.key === "Escape") input.value = before;
    else if (event.key !== "Enter") return;
    event.stopPropagation();
    cell.focus();
  });
  cell.append(input);
  input.focus();
  input.select();
}
