// A table of numbers, walked by the arrow keys. Its cells can be picked or edited.
import { textWidth } from "./chart.js";
import { ARROWS, fill, html, keep, rove, set } from "./dom.js";
import { about, subjectOf } from "./linking.js";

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
  const [head, body] = [html("tr"), html("tbody")];
  grid.append(html("thead", {}, head), body);
  /** @type {{cell: HTMLElement, row: number, column: number}[]} */
  let written = [];
  let active = [0, 0];
  /** @type {Table | undefined} */
  let shown;
  /** @type {Handlers} */
  let handlers = {};
  let room = { width: Infinity, height: Infinity };
  new ResizeObserver(() => {
    const em = parseFloat(getComputedStyle(element).fontSize);
    room = { width: element.offsetWidth / em, height: element.offsetHeight / em };
    if (shown) fit(shown, grid, room);
  }).observe(element, { box: "border-box" });

  function focusNearest(/** @type {number[]} */ [row, column], isFocused = true) {
    const far = written.map((w) => 100 * Math.abs(w.row - row) + Math.abs(w.column - column));
    rove(
      written.map(({ cell }) => cell),
      far.indexOf(Math.min(...far)),
      isFocused,
    );
  }

  /** @param {HTMLElement} cell @param {number} row @param {number} column */
  function press(cell, row, column) {
    if (!shown?.cells[row][column]) return;
    const [{ onPick, onEdit }, clusters] = [handlers, subjectOf(cell)];
    const name = `${shown.rows[row].text} and ${shown.columns[column].text}`;
    if (onEdit) edit(cell, name, (typed) => onEdit(clusters, typed, column));
    else onPick?.(clusters);
  }

  /** @param {number} row @param {number} column */
  function makeCell(row, column) {
    const cell = html("td");
    return set(cell, {
      onfocus: () => focusNearest((active = [row, column]), false),
      onclick: () => press(cell, row, column),
      onkeydown(/** @type {KeyboardEvent} */ event) {
        if (event.target !== cell) return;
        const [dx, dy] = ARROWS[event.key] ?? [0, 0];
        if (dx || dy) focusNearest([row - dy, column + dx]);
        else if (["Enter", " "].includes(event.key)) press(cell, row, column);
        else return;
        event.preventDefault();
      },
    });
  }

  /** @param {Table} data @param {HTMLElement} line @param {number} row */
  function showRow(data, line, row) {
    const [title, ...cells] = keep(line, data.columns.length + 1, (at) =>
      at ? makeCell(row, at - 1) : makeHeading("row"),
    );
    showHeading(title, data.rows[row]);
    cells.forEach((cell, column) => {
      const text = data.cells[row][column];
      const marks = (text && data.marks[`${row},${column}`]) || [];
      const classes = marks.map((mark) => `hc-${mark}`).join(" ");
      set(fill(cell, text), { class: classes || null, title: marks.join(", ") || null });
      about(cell, text ? [...data.rows[row].about, ...data.columns[column].about] : []);
      if (text) written.push({ cell, row, column });
      else set(cell, { tabindex: null });
    });
  }

  return {
    element,
    focus: () => focusNearest(active),
    /** @param {Table} data @param {Handlers} [given] */
    show(data, given = {}) {
      const hadFocus = grid.contains(document.activeElement);
      grid.querySelector("input")?.blur();
      [shown, handlers, written] = [data, given, []];
      const [, ...titles] = keep(head, data.columns.length + 1, (at) =>
        at ? makeHeading("col") : html("td"),
      );
      titles.forEach((title, column) => showHeading(title, data.columns[column]));
      keep(body, data.rows.length, () => html("tr")).forEach((tr, row) => showRow(data, tr, row));
      set(grid, { "aria-label": data.caption });
      grid.classList.toggle("hc-pickable", Boolean(given.onPick || given.onEdit));
      focusNearest(active, hadFocus);
      fit(data, grid, room);
    },
  };
}

const makeHeading = (/** @type {string} */ scope) => html("th", { scope }, html("span"));

/** @param {HTMLElement} cell @param {Heading} heading */
function showHeading(cell, heading) {
  set(about(cell, heading.about), { title: heading.text });
  fill(cell.children[0], heading.text);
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
 * Shorten the headings and shrink the type if a table needs it, and bring its chosen cell into
 * view. Its size is estimated, since measuring would force a layout at every step.
 * @param {Table} data
 * @param {HTMLElement} grid
 * @param {{width: number, height: number}} room In em.
 */
function fit({ rows, columns, cells }, grid, room) {
  const widest = (/** @type {string[]} */ texts) =>
    Math.max(0, ...texts.map((text) => textWidth(text, 1)));
  const widthWith = (/** @type {number[]} */ [side, head]) =>
    columns.reduce(
      (sum, { text }, column) =>
        sum +
        1 +
        Math.max(
          1.6,
          Math.min(head, 1.05 * widest([text])),
          widest(cells.map((row) => row[column])),
        ),
      1 + Math.min(side, 1.05 * widest(rows.map(({ text }) => text))),
    );
  const tight = columns[0]?.about.length ? [8, 5.2] : [17, 12];
  const isTight = grid.classList.toggle("hc-tight", widthWith([99, 99]) > room.width);
  const caps = isTight ? tight : [99, 99];
  const share = Math.min(room.width / widthWith(caps), room.height / (1.73 * (rows.length + 1)));
  const size = Math.max(SMALLEST_EM, Math.min(LARGEST_EM, Math.floor(20 * share) / 20));
  set(grid, { style: `font-size: ${size}em; --hc-side: ${caps[0]}em; --hc-head: ${caps[1]}em` });
  grid.classList.toggle("hc-overflows", share < size);

  const [cell, box] = [grid.querySelector(".hc-chosen"), grid.parentElement];
  const isAtHand = share >= size || grid.contains(document.activeElement);
  if (isAtHand || !box || !(cell instanceof HTMLElement)) return;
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
  cell.classList.add("hc-editing");
  cell.append(input);
  input.focus();
  input.select();
}
