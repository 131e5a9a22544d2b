// Choose the data of a `DataWidget`: from the menu, a file or a pasted table.
import { button, checkbox, field, menu } from "./controls.js";
import { fill, html } from "./dom.js";

const MOST_MEGABYTES = 5; // Jupyter drops the connection on a message of 10 MB
const KINDS = [
  ["points", "points, one a row"],
  ["distances", "distances"],
  ["squared", "squared distances"],
  ["similarities", "similarities"],
];

/**
 * Put `element` in a row of controls, and `form` under that row.
 * @param {import("./shell.js").Ui} ui
 */
export function dataChooser(ui) {
  const sets = menu("Data", (title) => ui.request("choose_data", { title }));
  const opener = button("Your data…", () => open(Boolean(fields.hidden)), {
    "aria-expanded": "false",
  });
  const kind = menu("It holds", () => (forPoints.hidden = kind.input.value !== "points"));
  const [scale, drop] = ["Standardise", "Drop incomplete rows"].map((name) =>
    checkbox(name, () => {}),
  );
  const forPoints = html("span", { class: "hc-row" }, scale.element, drop.element);
  const more = field("Options", () => {}, 22);
  more.input.placeholder = "none, or such as skip_rows=1";
  const pasted = html("textarea", {
    rows: 3,
    "aria-label": "Paste a table",
    placeholder: "Paste a table here",
  });
  const file = html("input", { type: "file", hidden: true, onchange: upload });
  const fields = html(
    "div",
    { class: "hc-upload", hidden: true },
    html("div", { class: "hc-row" }, kind.element, forPoints, more.element),
    pasted,
    html(
      "div",
      { class: "hc-row" },
      button("Use this table", () => read({ text: pasted.value }), { class: "hc-primary" }),
      button("Upload a file…", () => file.click()),
      file,
    ),
  );
  const notes = html("p", { class: "hc-note", hidden: true });
  kind.show("points", KINDS);

  function open(/** @type {boolean} */ isOpen) {
    fields.hidden = !isOpen;
    opener.ariaExpanded = `${isOpen}`;
    (isOpen ? pasted : opener).focus();
  }

  async function read(/** @type {object} */ source) {
    const options = {
      kind: kind.input.value,
      standardise: scale.input.checked,
      drop_incomplete: drop.input.checked,
      options: more.input.value,
    };
    if (JSON.stringify(source).length > 1.4e6 * MOST_MEGABYTES) refuse();
    else if (await ui.request("read_data", { ...source, ...options })) open(false);
  }

  function upload() {
    const [chosen] = file.files ?? [];
    file.value = ""; // so that the same file can be tried again
    if (!chosen) return;
    if (chosen.size > 1e6 * MOST_MEGABYTES) return refuse();
    const reader = new FileReader();
    reader.onload = () =>
      read({ name: chosen.name, base64: `${reader.result}`.split("base64,")[1] ?? "" });
    reader.readAsDataURL(chosen);
  }

  const refuse = () =>
    ui.report(
      `This is over ${MOST_MEGABYTES} MB. Read it in a cell, with hc.read_points or hc.read_distances.`,
    );

  return {
    element: html("div", { class: "hc-row" }, sets.element, opener),
    form: html("div", { class: "hc-chooser" }, fields, notes),
    /** @param {{title: string, titles: string[], notes: string}} data What `data_menu` returned. */
    show(data) {
      sets.show(
        data.title,
        data.titles.map((name) => [name, name]),
      );
      fill(notes, data.notes).hidden = !data.notes;
    },
  };
}
