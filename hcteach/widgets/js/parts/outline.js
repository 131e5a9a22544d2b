// The rounded outline round a cluster's points.

/**
 * A path that keeps `margin` pixels clear of the points' convex hull.
 * @param {number[][]} points
 * @param {number} margin
 */
export function outline(points, margin) {
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  const corners = [...halfHull(sorted), ...halfHull(sorted.toReversed())];
  const [x, y] = sorted[0];
  const arc = `A${margin} ${margin} 0 0 1`;
  if (corners.every((corner) => corner[0] === x && corner[1] === y)) {
    return `M${x - margin} ${y}${arc} ${x + margin} ${y}${arc} ${x - margin} ${y}Z`;
  }
  const sides = corners.map(([ax, ay], index) => {
    const [bx, by] = corners[(index + 1) % corners.length];
    const stretch = margin / Math.hypot(bx - ax, by - ay);
    const [dx, dy] = [(by - ay) * stretch, (ax - bx) * stretch];
    return [`${ax + dx} ${ay + dy}`, `${bx + dx} ${by + dy}`];
  });
  const rounded = sides.map(
    ([, end], index) => `L${end}${arc} ${sides[(index + 1) % sides.length][0]}`,
  );
  return `M${sides[0][0]}${rounded.join("")}Z`;
}

/**
 * One chain of Andrew's algorithm, without its last point.
 * @param {number[][]} sorted
 */
function halfHull(sorted) {
  /** @type {number[][]} */
  const chain = [];
  for (const [x, y] of sorted) {
    while (chain.length > 1) {
      const [[ax, ay], [bx, by]] = chain.slice(-2);
      if ((bx - ax) * (y - ay) > (by - ay) * (x - ax)) break;
      chain.pop();
    }
    chain.push([x, y]);
  }
  return chain.slice(0, -1);
}
