// Make a slide fill the screen, with nothing cut off and nothing to scroll.

const [WIDTH, HEIGHT] = [1180, 720]; // the least room that a slide is laid out in
const SHRINKING = Array.from({ length: 18 }, (_, times) => 0.95 ** times);

/** @param {Element} box */
const isTooWide = (box) => box.scrollWidth > box.clientWidth + 1;
/** @param {Element} box */
const overflows = (box) => isTooWide(box) || box.scrollHeight > box.clientHeight + 1;

/** @param {HTMLElement} slide */
export function fit(slide) {
  const largest = Math.min(innerWidth / WIDTH, innerHeight / HEIGHT);
  for (const share of SHRINKING) {
    const scale = largest * share;
    const [width, height] = [innerWidth, innerHeight].map((side) => `${side / scale}px`);
    Object.assign(slide.style, { width, height, scale });
    if (!overflows(slide) && ![...slide.querySelectorAll(".prose")].some(isTooWide)) break;
  }
  /** @type {NodeListOf<HTMLElement>} */
  const boxes = slide.querySelectorAll(".hc-scroll, .hc-says");
  for (const box of boxes) {
    for (const share of SHRINKING) {
      box.style.setProperty("--share", `${share}`);
      if (!overflows(box)) break;
    }
  }
}
