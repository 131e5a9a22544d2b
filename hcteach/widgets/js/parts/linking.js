// Pointing at, or focusing, a thing marks all else that is about the same objects.

/** @typedef {number[][]} About Clusters: one for a point or heading, two for a cell or link. */

/** What `about` said of an element. @param {Element & {subject?: About}} element */
export const subjectOf = (element) => element.subject ?? [];

/**
 * Say what an element is about.
 * @template {Element} E
 * @param {E} element
 * @param {About} clusters
 */
export function about(element, clusters) {
  const isAbout = clusters.length > 0;
  if (isAbout !== subjectOf(element).length > 0) element.toggleAttribute("data-about", isAbout);
  return Object.assign(element, { subject: clusters });
}

/**
 * Link all within `root`, by the class `hc-linked`. Call the result after drawing anew.
 * @param {HTMLElement} root
 * @param {(clusters: About) => void} [onMark] Told what is marked.
 */
export function linkWithin(root, onMark) {
  /** @type {Element | null} */
  let source = null;
  const mark = () => {
    if (source && !source.isConnected) source = null;
    const clusters = source ? subjectOf(source) : [];
    const sets = clusters.map((cluster) => new Set(cluster));
    for (const element of root.querySelectorAll(sets.length ? "[data-about]" : ".hc-linked")) {
      const own = subjectOf(element);
      const sides = own.map((part) => sets.findIndex((set) => part.every((i) => set.has(i))));
      // Of the pairs within two clusters, only those that cross between them belong.
      const isPart = !sides.includes(-1) && (sets.length === 1 || sides[0] !== sides[1]);
      const holdsIt =
        sets.length === 1 && own.some((part) => clusters[0].every((i) => part.includes(i)));
      element.classList.toggle("hc-linked", sets.length > 0 && (isPart || holdsIt));
    }
    onMark?.(clusters);
  };
  /** @param {EventTarget | null} target */
  const follow = (target) => {
    const next = target instanceof Element ? target.closest("[data-about]") : null;
    if (next === source) return;
    source = next;
    mark();
  };
  // Not pointerover, with which a resting pointer would take over from the keyboard at each redraw.
  root.addEventListener("pointermove", (event) => follow(event.target));
  root.addEventListener("focusin", (event) => follow(event.target));
  root.addEventListener("pointerleave", () => follow(null));
  root.addEventListener(
    "change",
    ({ target }) => target instanceof HTMLSelectElement && follow(null),
  );
  root.addEventListener("focusout", () => follow(null));
  return mark;
}
