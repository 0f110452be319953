/** Lines and half-planes, cut to the visible rectangle. Everything here is in pixels. */

/** @import { Plane, Point, View } from "../types.js" */

/** The same function of the position, with the position in pixels. @param {Plane} plane @param {View} view @returns {Plane} */
export function inPixels([c, a, b], view) {
  const [x0, y0] = view.dataAt([0, 0]);
  const [x1, y1] = view.dataAt([view.width, view.height]);
  return [c + a * x0 + b * y0, (a * (x1 - x0)) / view.width, (b * (y1 - y0)) / view.height];
}

/** @param {View} view @returns {Point[]} */
export function rectangle({ width, height }) {
  return [
    [0, 0],
    [width, 0],
    [width, height],
    [0, height],
  ];
}

/**
 * Cut a convex polygon along the line where a plane is zero.
 * @param {Point[]} polygon @param {Plane} plane
 * @returns {{kept: Point[], cut: Point[]}} the part where the plane is ≥ 0, and the ends of the cut
 */
export function clip(polygon, [c, a, b]) {
  return cutWhere(
    polygon,
    polygon.map(([x, y]) => c + a * x + b * y),
  );
}

/** The same, given the values at the corners. @param {Point[]} polygon @param {number[]} values */
export function cutWhere(polygon, values) {
  /** @type {Point[]} */
  const kept = [];
  /** @type {Point[]} */
  const cut = [];
  polygon.forEach((p, i) => {
    const q = polygon[(i + 1) % polygon.length];
    const [zp, zq] = [values[i], values[(i + 1) % polygon.length]];
    if (zp >= 0) kept.push(p);
    if (zp >= 0 !== zq >= 0) {
      const part = zp / (zp - zq);
      /** @type {Point} */
      const crossing = [p[0] + part * (q[0] - p[0]), p[1] + part * (q[1] - p[1])];
      kept.push(crossing);
      cut.push(crossing);
    }
  });
  return { kept, cut };
}

/** Where plane k is the highest. Of equal planes, the first wins. @param {Plane[]} planes @param {number} k @param {View} view */
export function regionOf(planes, k, view) {
  return planes.reduce((region, other, j) => {
    const lead = /** @type {Plane} */ (planes[k].map((value, i) => value - other[i]));
    if (lead.every((value) => value === 0)) return j < k ? [] : region;
    return clip(region, lead).kept;
  }, rectangle(view));
}

/** @param {Point[]} points */
export function pathThrough(points) {
  return points.map(([x, y], i) => `${i ? "L" : "M"}${x.toFixed(1)} ${y.toFixed(1)}`).join("");
}
