// Start the widgets that markup.py left in the page.
import { mountOffline } from "hcteach/offline.js";

export async function mountWidgets() {
  const states = [...document.querySelectorAll(".widget > script")];
  await Promise.all(
    states.map((state) =>
      mountOffline(JSON.parse(state.textContent), /** @type {HTMLElement} */ (state.parentElement)),
    ),
  );
}
