import { widget } from "hcteach/shell.js";
import { button, enable } from "hcteach/controls.js";
import { fill, html } from "hcteach/dom.js";
import { mountOffline } from "hcteach/offline.js";

/** @import { Model, Ui } from "hcteach/shell.js" */

export default {
  /** @param {{model: Model, el: HTMLElement, host?: any}} view */
  render: (view) => widget((ui) => setUp(ui, view.host)).render(view),
};

/** @param {Ui} ui @param {any} host anywidget's way to another widget in the notebook. */
function setUp(ui, host) {
  const {
    question,
    options,
    remarks,
    answer,
    explanation,
    image,
    document: page,
  } = ui.get("scene");
  const name = `hc-predict-${Math.random()}`;
  /** @type {HTMLInputElement[]} */
  const radios = options.map(() =>
    html("input", { type: "radio", name, onchange: () => enable(commit, true) }),
  );
  const tags = radios.map(() => html("span", { class: "hc-tag" }));
  const rows = radios.map((radio, index) =>
    html("label", {}, radio, html("span", {}, options[index]), tags[index]),
  );
  const commit = button(
    "Commit to my prediction",
    () => {
      ui.set("choice", options[radios.findIndex((radio) => radio.checked)]);
      verdict.focus({ preventScroll: true });
    },
    { class: "hc-primary" },
  );
  const asked = question.map((/** @type {any} */ part) =>
    typeof part === "string" ? html("p", {}, part) : written(part.html),
  );
  const verdict = html("div", { class: "hc-verdict", role: "status", tabindex: -1 });
  const behind = html("div", { class: "hc-revealed" });
  const group = { class: "hc-options", role: "radiogroup", "aria-labelledby": name };
  const card = html(
    "div",
    { class: "hc-predict" },
    html("span", { class: "hc-title" }, "Predict"),
    html("div", { class: "hc-question", id: name }, asked),
    html("div", group, rows),
    commit,
    verdict,
  );
  fill(ui.root, card, behind);

  let isMounted = false;
  async function mount() {
    isMounted = true;
    const hidden = ui.get("revealed");
    if (image) fill(behind, html("img", image));
    else if (page) fill(behind, written(page));
    else if (hidden && ui.live) await (await host.getWidget(hidden)).render({ el: behind });
    else if (hidden) ui.onClose(await mountOffline(hidden, behind));
  }

  // A class votes by hand, so a clicker shows the answer whether or not an option is chosen.
  let isShown = false;
  ui.onClicker((by) => {
    const step = new CustomEvent("hcteach:step", { detail: { by }, cancelable: true });
    const isOpen = Boolean(behind.hidden);
    if (!isOpen && behind.querySelector(".hc-widget")?.dispatchEvent(step) === false) return true;
    if (isOpen !== by > 0) return false;
    isShown = isOpen;
    ui.set("choice", (isOpen && options[radios.findIndex((radio) => radio.checked)]) || null);
    draw();
    return true;
  });
  ui.watch("choice");
  return draw;

  function draw() {
    const chosen = options.indexOf(ui.get("choice"));
    const isOpen = chosen < 0 && !isShown;
    const right = isOpen ? -1 : options.indexOf(answer);
    radios.forEach((radio, index) => {
      [radio.checked, radio.disabled] = [index === chosen, !isOpen];
      const isMissed = index === chosen && right >= 0 && right !== chosen;
      rows[index].className = index === right ? "hc-right" : isMissed ? "hc-missed" : "";
      fill(tags[index], index === right ? "✓ the answer" : isMissed && "✗ your prediction");
    });
    enable(commit, false);
    [commit.hidden, behind.hidden] = [!isOpen, isOpen];
    if (isOpen) return void fill(verdict);
    const headline =
      right < 0
        ? "Now see whether you were right."
        : right === chosen
          ? "Right."
          : "Not this time.";
    const rest = [right !== chosen && remarks[right], explanation].filter(Boolean);
    fill(
      verdict,
      chosen >= 0 && html("p", {}, html("strong", {}, headline), " ", remarks[chosen]),
      rest.map((text) => html("p", {}, text)),
    );
    if (!isMounted) mount();
  }
}

/** @param {string} markup From the library's own writer, which escapes all text. */
function written(markup) {
  return Object.assign(html("div"), { innerHTML: markup });
}
