// The presenter's own window: notes, what comes next, and a clock.
import { fill, html } from "hcteach/dom.js";

const STYLE = `
  body { margin: 1.2em; font: 24px/1.45 system-ui, sans-serif; color: #1d2329 }
  header, footer { display: flex; justify-content: space-between; color: #56606b }
  h1 { font-size: 1.3em }`;

/** @param {(event: KeyboardEvent) => void} onKey The clicker works in either window. */
export function presenter(onKey) {
  const [place, clock, heading] = [html("span"), html("span"), html("h1")];
  const [notes, next] = [html("main"), html("footer")];
  /** @type {Window | null} */
  let own = null;
  addEventListener("pagehide", () => own?.close());
  const title = (/** @type {Element} */ slide) => slide.querySelector("h1, h2, h3")?.textContent;

  return {
    open() {
      if (own && !own.closed) return own.focus();
      own = open("", "_blank", "popup,width=820,height=640");
      if (!own) return alert("Allow pop-ups for this page, so that the notes can open.");
      own.document.title = `Notes: ${document.title}`;
      const header = html("header", {}, place, clock);
      own.document.body.append(html("style", {}, STYLE), header, heading, notes, next);
      own.addEventListener("keydown", onKey);
      const start = Date.now();
      const tick = () => fill(clock, `${Math.floor((Date.now() - start) / 60_000)} min`);
      own.setInterval(tick, 1000);
      tick();
    },
    /** @param {string} count @param {Element} slide @param {Element} [following] */
    show(count, slide, following) {
      fill(place, count);
      fill(heading, title(slide));
      notes.innerHTML = slide.querySelector(".notes")?.innerHTML ?? "";
      fill(next, following ? `Next: ${title(following) ?? "a slide with no title"}` : "The end.");
    },
  };
}
