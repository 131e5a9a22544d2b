// Labelled native controls. Each has its `element`, and `show` to display a value from the scene.
import { fill, html, set, svg } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * @param {Child} label
 * @param {() => void} onPress
 * @param {Record<string, any>} attributes `class: "hc-primary"` marks the main button.
 */
export function button(label, onPress, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.classList.add("hc-button");
  element.addEventListener("click", () => element.ariaDisabled === "true" || onPress());
  return element;
}

/**
 * Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @param {HTMLElement} element
 * @param {boolean} isEnabled
 */
export function enable(element, isEnabled) {
  set(element, { "aria-disabled": `${!isEnabled}` });
}

/** @param {string} path On a grid of 16 by 16. */
export function icon(path) {
  const attributes = { class: "hc-icon", viewBox: "0 0 16 16", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: path }));
}

/**
 * @param {string} label
 * @param {(value: string) => void} onChange
 */
export function menu(label, onChange) {
  const input = html("select", { "aria-label": label, onchange: () => onChange(input.value) });
  let listed = "";
  return {
    element: labelled(label, input),
    input,
    /**
     * @param {string} value
     * @param {string[][]} choices Each is a value and its text.
     */
    show(value, choices) {
      if (listed !== JSON.stringify(choices)) {
        listed = JSON.stringify(choices);
        fill(
          input,
          choices.map(([key, text]) => html("option", { value: key }, text)),
        );
      }
      if (input.value !== value) input.value = value;
    },
  };
}

/**
 * @param {string} label
 * @param {{min: number, max: number, step?: number}} range
 * @param {(value: number) => void} onInput
 */
export function slider(label, range, onInput) {
  const input = html("input", { type: "range", "aria-label": label, ...range });
  const readout = html("span", { class: "hc-readout" });
  input.addEventListener("input", () => onInput(input.valueAsNumber));
  return {
    element: labelled(label, input, readout),
    input,
    /** @param {number} value */
    show(value, text = `${value}`) {
      // A late answer from Python must not pull the thumb from under the pointer.
      if (!input.matches(":active")) input.value = `${value}`;
      set(input, { "aria-valuetext": text });
      fill(readout, text);
    },
  };
}

/**
 * A text box that reports on Enter, or on leaving it.
 * @param {string} label
 * @param {(text: string) => void} onChange
 */
export function field(label, onChange, size = 5) {
  const input = html("input", { type: "text", size, spellcheck: "false", autocomplete: "off" });
  input.addEventListener("change", () => onChange(input.value));
  return {
    element: labelled(label, input),
    input,
    /** @param {string | number} value */
    show: (value) => void (input.value = `${value}`),
  };
}

/**
 * @param {string} label
 * @param {(isOn: boolean) => void} onChange
 */
export function checkbox(label, onChange) {
  const input = html("input", { type: "checkbox", onchange: () => onChange(input.checked) });
  return {
    element: html("label", { class: "hc-control" }, input, html("span", {}, label)),
    input,
    /** @param {boolean} isOn */
    show: (isOn) => void (input.checked = isOn),
  };
}

/**
 * A framed box of fixed height, for a `.hc-panels` grid. `head` takes further controls.
 * @param {string} title
 * @param {Child[]} content
 */
export function panel(title, ...content) {
  const heading = html("span", { class: "hc-title" }, title);
  const head = html("div", { class: "hc-panel-head" }, heading);
  return { element: html("div", { class: "hc-panel" }, head, content), head, heading };
}

/**
 * @param {string} label
 * @param {Child[]} content
 */
function labelled(label, ...content) {
  return html("label", { class: "hc-control" }, html("span", {}, label), content);
}
