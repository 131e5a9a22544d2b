// The frame of every widget: its line to Python, its error message and its hold on the keyboard.
import { changeDetector, fill, html } from "./dom.js";

const SAVE_DELAY_MS = 60;
const PATIENCE_MS = 700;

/**
 * All that a page without a kernel has to provide.
 * @typedef {object} Model
 * @property {(name: string) => any} get
 * @property {(name: string, value: any) => void} set
 * @property {(event: string, listener: (...args: any[]) => void) => void} on
 * @property {(event: string, listener: (...args: any[]) => void) => void} off
 * @property {() => void} save_changes
 * @property {(message: any) => void} [send]
 */

/**
 * @typedef {object} Ui
 * @property {HTMLElement} root Where the widget's content goes.
 * @property {boolean} live Whether Python is there. If not, leave out the controls that need it.
 * @property {(name: string) => any} get Read a synced trait, or the "scene".
 * @property {(name: string, value: any) => void} set Change a synced trait, with no waiting.
 * @property {(...names: string[]) => void} watch Redraw when these traits change, too.
 * @property {(action: string, args?: object, key?: string) => Promise<boolean>} request
 *   Call an action in Python, and learn whether it was accepted. While Python is busy, a request
 *   replaces the one waiting before it if they have the same `key`, so a drag builds no backlog.
 * @property {(settings: object) => Promise<boolean>} update Change settings in Python.
 * @property {(step: (by: number) => boolean) => void} onClicker
 *   Answer the cancelable event `hcteach:step`, with `detail.by` 1 or -1, which a slide show sends
 *   to `.hc-widget`. Return whether it was used; if so, the event is cancelled.
 * @property {(message: string) => void} report Show an error.
 * @property {(cleanUp: () => void) => void} onClose
 */

/**
 * A widget's default export. `setUp` builds the elements once, and returns how to draw a scene.
 * @param {(ui: Ui) => (scene: any) => void} setUp
 */
export function widget(setUp) {
  return {
    /** @param {{model: Model, el: HTMLElement}} view */
    render({ model, el }) {
      const root = html("div", { class: "hc-body" });
      const alert = html("div", { class: "hc-error", role: "alert" });
      // The last two classes keep MathJax away from a label such as $a$.
      const classes = "hc-widget tex2jax_ignore mathjax_ignore";
      const frame = html("div", { class: classes, onkeydown: keepKey }, root, alert);
      el.append(frame);

      /** @type {(() => void)[]} */
      const cleanUps = [() => frame.remove()];
      /** @type {Model["on"]} */
      const listen = (event, listener) => {
        model.on(event, listener);
        cleanUps.push(() => model.off(event, listener));
      };
      /** @param {string} message */
      const report = (message) => {
        const dismiss = { "aria-label": "Dismiss", onclick: () => fill(alert) };
        if (message) {
          // Below the controls, and in view even if the top of the widget is scrolled away.
          const content = root.querySelector(".hc-says, .hc-panels") ?? root;
          const top = Math.max(80, content.getBoundingClientRect().top);
          alert.style.top = `${top - frame.getBoundingClientRect().top}px`;
        }
        fill(alert, message ? [html("span", {}, message), html("button", dismiss, "×")] : []);
      };

      /** @type {any} */
      let scene;
      const isNewScene = changeDetector();
      /** @type {Ui["get"]} */
      const get = (name) => {
        if (name !== "scene") return model.get(name);
        const text = model.get("_scene_json");
        if (isNewScene(text)) scene = JSON.parse(text);
        return scene;
      };

      let isDue = false;
      const redraw = () => {
        if (isDue) return;
        isDue = true; // traits that change together are drawn once
        queueMicrotask(() => {
          isDue = false;
          try {
            draw(get("scene"));
          } catch (error) {
            report(`This could not be drawn. ${error}`);
            throw error;
          }
        });
      };
      // The kernel hears of a step after it is painted: its reply makes JupyterLab repaint too.
      const save = () => {
        if (frame.hasAttribute("data-unsaved")) model.save_changes();
        frame.removeAttribute("data-unsaved");
      };
      const send = requester(model, listen, frame, () => {
        report(model.get("error")); // again, if it is the same as one that was dismissed
        redraw(); // puts the controls back as they were
      });
      /** @type {Ui["request"]} */
      const request = (...parts) => {
        save();
        return send(...parts);
      };
      const draw = setUp({
        root,
        live: model.get("live"),
        get,
        set(name, value) {
          model.set(name, value);
          report("");
          if (!frame.hasAttribute("data-unsaved")) setTimeout(save, SAVE_DELAY_MS);
          frame.toggleAttribute("data-unsaved", true);
        },
        watch: (...names) => names.forEach((name) => listen(`change:${name}`, redraw)),
        request,
        update: (settings) => request("update", settings, Object.keys(settings).join()),
        onClicker: (step) =>
          frame.addEventListener("hcteach:step", (event) => {
            if (step(/** @type {CustomEvent} */ (event).detail.by)) event.preventDefault();
          }),
        report,
        onClose: (cleanUp) => cleanUps.push(cleanUp),
      });
      listen("change:_scene_json", redraw);
      listen("change:error", () => report(model.get("error")));
      redraw();
      return () => cleanUps.forEach((cleanUp) => cleanUp());
    },
  };
}

/**
 * JupyterLab would take plain keys as commands. It still gets Escape, Shift+Enter and Ctrl+S.
 * @param {KeyboardEvent} event
 */
function keepKey(event) {
  const isCommand = event.ctrlKey || event.metaKey;
  const runsCell = event.key === "Enter" && (event.shiftKey || isCommand);
  const isJupyters = event.key === "Escape" || runsCell || (isCommand && event.key === "s");
  if (!isJupyters) event.stopPropagation();
}

/**
 * Send requests one at a time.
 * @param {Model} model
 * @param {Model["on"]} listen
 * @param {HTMLElement} frame
 * @param {() => void} onRefusal
 * @returns {Ui["request"]}
 */
function requester(model, listen, frame, onRefusal) {
  /** @type {{id: number, action: string, args: object, key?: string, settle: Function}[]} */
  const queue = [];
  let patience = 0;
  const sendFirst = () => {
    const [first] = queue;
    if (first) model.send?.({ id: first.id, hcteach_action: first.action, arguments: first.args });
    frame.toggleAttribute("data-asking", Boolean(first));
    frame.classList.toggle("hc-waiting", false);
    clearTimeout(patience);
    if (first) patience = setTimeout(() => frame.classList.add("hc-waiting"), PATIENCE_MS);
  };
  listen("change:_answered", () => {
    if (model.get("_answered") !== queue[0]?.id) return;
    const isAccepted = !model.get("error");
    queue.shift()?.settle(isAccepted);
    if (!isAccepted) onRefusal();
    sendFirst();
  });
  return (action, args = {}, key) =>
    new Promise((settle) => {
      if (key && queue.length > 1 && queue.at(-1)?.key === key) queue.pop()?.settle(false);
      queue.push({ id: Math.random(), action, args, key, settle });
      if (queue.length === 1) sendFirst();
    });
}
