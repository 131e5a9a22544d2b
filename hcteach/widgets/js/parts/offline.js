// Run a widget with no kernel, from what `Widget.offline_state` returned.

/**
 * @param {Record<string, any>} state
 * @param {HTMLElement} el
 * @returns {Promise<() => void>} How to remove it again.
 */
export async function mountOffline(state, el) {
  const traits = { ...state };
  const events = new EventTarget();
  /** @type {import("./shell.js").Model} */
  const model = {
    get: (name) => traits[name],
    set(name, value) {
      traits[name] = value;
      events.dispatchEvent(new Event(`change:${name}`));
    },
    on: (name, listener) => events.addEventListener(name, listener),
    off: (name, listener) => events.removeEventListener(name, listener),
    save_changes() {},
  };
  const address = URL.createObjectURL(new Blob([state._esm], { type: "text/javascript" }));
  const module = await import(address);
  el.append(Object.assign(document.createElement("style"), { textContent: state._css }));
  return module.default.render({ model, el });
}
