// Choose the data of a `DataWidget`.
import { menu } from "./controls.js";
import { html } from "./dom.js";

/** @param {import("./shell.js").Ui} ui */
export function dataChooser(ui) {
  const sets = menu("Data", (title) => ui.request("choose_data", { title }));
  return {
    element: html("div", { class: "hc-row" }, sets.element),
    /** @param {{title: string, titles: string[]}} data What `data_menu` returned. */
    show: ({ title, titles }) => sets.show(title, titles.map((name) => [name, name])),
  };
}
