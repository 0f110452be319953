/**
 * The points of a figure that has very many. Plotly would give each an element with a transform of
 * its own, and the browser would go through all of those at every step. Plotly still does the hovering.
 */

/** @import { Figure, Series, View } from "../types.js" */
import { svg } from "../dom.js";
import { markersAt } from "./marks.js";

const MOST_FOR_PLOTLY = 100;
const POINTS_PER_PATH = 25; // few enough that those of one path seldom overlap

/** The series that are drawn here. @param {Figure} figure */
export function crowdOf({ series }) {
  const points = series.filter(
    ({ kind, spread, clicks }) => kind === "points" && !spread && !clicks,
  );
  return points.reduce((sum, { x }) => sum + x.length, 0) > MOST_FOR_PLOTLY ? points : [];
}

/** @param {Series} series @param {View} view */
export function drawCrowd({ x, y, shape, size = 9, color, outlined }, view) {
  const group = svg("g", { class: outlined ? "ss-crowd ss-outlined" : "ss-crowd", fill: color });
  for (let first = 0; first < x.length; first += POINTS_PER_PATH) {
    const points = x
      .slice(first, first + POINTS_PER_PATH)
      .map((across, i) => [across, y[first + i], size / 2]);
    group.append(svg("path", { d: markersAt(points, shape, view) }));
  }
  return group;
}
