// A tree with each merge at its true height. Python has placed the nodes.
import { axis, axisWidth, chart, colour, labelSpace, marker } from "./chart.js";
import { scale, shortened, textWidth } from "./chart.js";
import { ARROWS, changeDetector, differs, fill, keep, retouch, rove, set, svg } from "./dom.js";
import { about } from "./linking.js";

/** @import { Child } from "./dom.js" */
/** @import { Scale, Size, Ticks } from "./chart.js" */

/**
 * What `drawing.dendrogram` makes. Nodes are numbered as in SciPy.
 * @typedef {{labels: string[], order: number[], merges: number[][], x: number[], y: number[],
 *   heights: string[], inversions: number[], limits: number[], ticks: Ticks, axis: string}} Tree
 */

/**
 * @typedef {{x: Scale, y: Scale, em: number, left: number, right: number, top: number,
 *   bottom: number}} Plot
 */

/**
 * @typedef {object} Look
 * @property {number[]} [groups] Each object's cluster number, or -1.
 * @property {(merge: number) => "drawn" | "current" | "faint" | "hidden"} [state]
 * @property {(plot: Plot) => Child[]} [over] More to draw, such as a cut.
 */

const MOST_HEIGHTS = 12;
const LEAST_RADIUS = 0.3; // a smaller marker cannot be seen

/** @param {{onPick?: (merge: number) => void}} [handlers] On a click, Enter or Space. */
export function dendrogram({ onPick } = {}, label = "Dendrogram") {
  const { element, canvas, redraw, pointer } = chart(label, draw);
  const [axes, leaves, names, notes] = [0, 1, 2, 3].map(() => svg("g", { "aria-hidden": "true" }));
  const [branches, over] = [svg("g"), svg("g")];
  canvas.append(axes, branches, leaves, names, notes, over);

  /** @type {Tree} */ let tree;
  /** @type {Look} */ let look;
  /** @type {number[][]} The objects under each node. */ let members;
  /** @type {SVGGElement[]} */ let visible = [];
  /** @type {SVGGElement[]} */ let links = [];
  /** @type {SVGGElement[]} */ let tips = [];
  /** @type {Element | undefined} */ let active;
  /** @type {Plot} */ let plot;
  let radius = 0;
  const isNewLayout = changeDetector();

  function makeLink(/** @type {number} */ merge) {
    const link = svg("g", { role: "button" }, svg("path"), svg("path"), svg("title"));
    return set(link, {
      onfocus: () => rove(visible, visible.indexOf((active = link))),
      onclick: () => onPick?.(merge),
      onkeydown(/** @type {KeyboardEvent} */ event) {
        const [dx, dy] = ARROWS[event.key] ?? [0, 0];
        if (dx || dy) rove(visible, visible.indexOf(link) + dx + dy, true);
        else if (["Enter", " "].includes(event.key)) onPick?.(merge);
        else return;
        event.preventDefault();
      },
    });
  }

  /** All that stays the same from one step to the next. */
  function arrange(/** @type {Size} */ size) {
    const { width, height, em } = size;
    const count = tree.labels.length;
    const [left, right, top] = [axisWidth(tree.ticks, em), width - 2, 0.6 * em];
    const room = (right - left) / count;
    const text = leafText(tree.labels, room, size);
    const bottom = height - text.depth - 0.9 * em;
    const x = scale([-0.5, count - 0.5], [left + 2, right]);
    const y = scale(tree.limits, [bottom, top]);
    plot = { x, y, em, left, right, top, bottom };
    radius = Math.min(0.36 * em, room / 2.4);
    const side = { along: y, range: [bottom, top], at: left, ticks: tree.ticks, title: tree.axis };
    if (differs(axes, size, bottom, tree.axis, `${tree.limits}`))
      retouch(axes, axis("left", side, size));

    members = tree.labels.map((_, index) => [index]);
    set(branches, { style: `--hc-line: ${Math.max(1, Math.min(0.16 * em, room / 2.5))}px` });
    links = keep(branches, count - 1, makeLink);
    tree.merges.forEach(([a, b], merge) => {
      members.push([...members[a], ...members[b]]);
      const [reach, line, title] = about(links[merge], [members[a], members[b]]).children;
      const level = y(tree.y[count + merge]);
      const d = `M${x(tree.x[a])} ${y(tree.y[a])}V${level}H${x(tree.x[b])}V${y(tree.y[b])}`;
      if (differs(reach, d)) for (const path of [reach, line]) set(path, { d });
      const inverted = tree.inversions.includes(merge) ? ", an inversion" : "";
      const text = `${named(a)} with ${named(b)} at ${tree.heights[merge]}${inverted}`;
      if (differs(title, text)) fill(title, text);
    });

    const blank = () => svg("g", { class: "hc-leaf" }, svg("circle"), svg("path"));
    tips = keep(leaves, radius < LEAST_RADIUS ? 0 : count, blank);
    tips.forEach((tip, position) => about(tip, [[tree.order[position]]]));
    set(names, text.attributes);
    keep(names, text.depth ? count : 0, () => svg("text", { class: "hc-leaf-name" })).forEach(
      (name, position) => {
        const leaf = tree.order[position];
        const [label, across, level] = [tree.labels[leaf], x(position), bottom + 0.8 * em];
        if (differs(about(name, [[leaf]]), label, across, level, size))
          text.write(name, label, across, level, position);
      },
    );
  }

  function draw(/** @type {Size} */ size) {
    if (isNewLayout(tree, size)) arrange(size);
    const groups = tree.labels.map((_, index) => look.groups?.[index] ?? -1);
    for (const [a, b] of tree.merges) groups.push(groups[a] === groups[b] ? groups[a] : -1);
    const states = tree.merges.map((_, merge) => look.state?.(merge) ?? "drawn");
    links.forEach((link, merge) => {
      const [state, group] = [states[merge], groups[tree.labels.length + merge]];
      if (!differs(link, state, group)) return;
      set(link, { class: `hc-link hc-${state}${onPick ? " hc-pickable" : ""}` });
      set(link.children[1], { stroke: colour(group) });
    });
    tips.forEach((tip, position) => {
      const [group, cx, cy] = [groups[tree.order[position]], plot.x(position), plot.y(tree.y[0])];
      if (!differs(tip, group, cx, cy, radius)) return;
      set(tip.children[0], { cx, cy, r: 1.8 * radius });
      set(tip.children[1], marker(group, radius, [cx, cy]));
    });
    visible = links.filter((_, merge) => states[merge] !== "hidden");
    rove(
      visible,
      visible.findIndex((link) => link === active),
    );
    retouch(notes, wedges(states, groups), annotations(tree, states, plot));
    fill(over, look.over?.(plot) ?? []);
  }

  /** A wedge over each cluster that hangs from a link and has not been split yet. */
  function wedges(/** @type {string[]} */ states, /** @type {number[]} */ groups) {
    const isHidden = (/** @type {number} */ node) => states[node - tree.labels.length] === "hidden";
    const whole = tree.merges
      .filter((_, merge) => states[merge] !== "hidden")
      .flat()
      .filter(isHidden);
    return whole.map((node) => {
      const xs = members[node].map((leaf) => plot.x(tree.x[leaf]));
      const apex = `${plot.x(tree.x[node])} ${plot.y(tree.y[node])}`;
      const d = `M${apex}L${Math.min(...xs)} ${plot.y(tree.y[0])}H${Math.max(...xs)}Z`;
      return svg("path", {
        class: "hc-wedge",
        d,
        fill: colour(groups[node]),
        stroke: colour(groups[node]),
      });
    });
  }

  function named(/** @type {number} */ node) {
    const names = members[node]
      .slice(0, 4)
      .map((index) => tree.labels[index])
      .join(", ");
    return members[node].length > 4 ? `${names} and ${members[node].length - 4} more` : names;
  }

  return {
    element,
    canvas,
    pointer,
    /** @param {Tree} next @param {Look} [nextLook] */
    show(next, nextLook = {}) {
      [tree, look] = [next, nextLook];
      redraw();
    },
  };
}

/**
 * The leaves' labels: upright if they fit, else turned, else left out.
 * @param {string[]} labels
 * @param {number} room
 * @param {Size} size
 */
function leafText(labels, room, { height, em }) {
  const longest = Math.max(...labels.map((label) => textWidth(label, 1)));
  const lines = Math.ceil((longest * em + 3) / room); // with two, neighbours take turns
  const isUpright = lines === 1 || (lines === 2 && room > 4 * em);
  const size = isUpright ? em : Math.min(em, room / 1.15);
  const depth = isUpright
    ? 1.2 * em * lines - 0.1 * em
    : size < 8
      ? 0
      : Math.min(longest * size, 0.36 * height);
  return {
    depth,
    attributes: {
      "font-size": size,
      "text-anchor": isUpright ? "middle" : "end",
      transform: !isUpright && "rotate(-90)",
    },
    /** @type {(text: Element, label: string, x: number, y: number, place: number) => void} */
    write(text, label, x, y, place) {
      set(
        text,
        isUpright
          ? { x, y, dy: `${0.8 + 1.2 * (place % lines)}em` }
          : { x: -y, y: x, dy: "0.35em" },
      );
      fill(text, isUpright ? label : shortened(label, depth, size));
    },
  };
}

/**
 * A ring on each inversion, and heights where there is room, the current one first.
 * @param {Tree} tree
 * @param {string[]} states
 * @param {Plot} plot
 */
function annotations(tree, states, { x, y, em, left, right }) {
  const count = tree.labels.length;
  const take = labelSpace();
  const made = [...states.keys()].filter((merge) => ["drawn", "current"].includes(states[merge]));
  const current = made.filter((merge) => states[merge] === "current");
  const at = (/** @type {number} */ merge) => [x(tree.x[count + merge]), y(tree.y[count + merge])];
  take(left, y(tree.y[0]) - 0.4 * em, right - left, 3 * em, true); // the leaves
  for (const merge of count <= MOST_HEIGHTS ? made : []) {
    const level = at(merge)[1];
    const [a, b] = tree.merges[merge].map((node) => [x(tree.x[node]), y(tree.y[node])]);
    take(Math.min(a[0], b[0]), level, Math.abs(a[0] - b[0]), 1, true);
    for (const [leg, foot] of [a, b])
      take(leg, Math.min(level, foot), 1, Math.abs(foot - level), true);
  }
  const heights = [...new Set([...current, ...(count <= MOST_HEIGHTS ? made : [])])].map(
    (merge) => {
      const [text, [across, level]] = [tree.heights[merge], at(merge)];
      const width = textWidth(text, em);
      const [above, after, before] = [level - 3 - em, across + 4, across - 4 - width];
      const spots = [
        [after, above],
        [before, above],
        [across - width / 2, level + 3],
      ];
      const inside = spots.filter(([start]) => start >= left && start + width <= right);
      const spot =
        inside.find(([a, b]) => take(a, b, width, em)) ??
        (states[merge] === "current" ? inside.find(([a, b]) => take(a, b, width, em, true)) : null);
      const classes = `hc-halo hc-height hc-${states[merge]}`;
      return spot && svg("text", { class: classes, x: spot[0], y: spot[1], dy: "0.9em" }, text);
    },
  );
  const rings = tree.inversions
    .filter((merge) => made.includes(merge))
    .map((merge) => {
      const [cx, cy] = at(merge);
      return svg("circle", { class: "hc-inversion", cx, cy, r: (count > 40 ? 0.25 : 0.45) * em });
    });
  return [...rings, ...heights];
}
