/** Where a function of the plot is zero or positive, found cell by cell on a fine grid. */

/** @import { Point, View } from "../types.js" */
import { cutWhere, pathThrough } from "./geometry.js";

const CELL = 7; // pixels

/** @type {WeakMap<View, Point[]>} */
const grids = new WeakMap();

/** @param {View} view */
const cornersIn = ({ width, height }) => [width, height].map((side) => Math.ceil(side / CELL) + 1);

/** The cells' corners, line by line, in the plot's units. @param {View} view */
export function gridOf(view) {
  const [across, down] = cornersIn(view);
  const grid =
    grids.get(view) ??
    Array.from({ length: across * down }, (_, i) =>
      view.dataAt([CELL * (i % across), CELL * Math.floor(i / across)]),
    );
  grids.set(view, grid);
  return grid;
}

/**
 * Two paths: around where z ≥ level, and along where z = level. A cell with no z is left out.
 * @param {Float64Array} z at each corner @param {View} view
 */
export function contour(z, view, level = 0) {
  const [across, down] = cornersIn(view);
  let [inside, edge] = ["", ""];
  for (let line = 0; line < down - 1; line++) {
    const [top, bottom] = [CELL * line, CELL * (line + 1)];
    let full = 0; // cells side by side that are wholly inside
    for (let place = 0; place < across; place++) {
      // This runs for every cell, so it makes no lists until it meets the edge.
      const i = line * across + place;
      const below = i + across;
      const isCell = place < across - 1;
      const low = isCell ? Math.min(z[i], z[i + 1], z[below], z[below + 1]) - level : -1;
      if (low >= 0) {
        full++;
        continue;
      }
      const left = CELL * place;
      if (full) inside += `M${left - CELL * full} ${top}H${left}V${bottom}H${left - CELL * full}z`;
      full = 0;
      if (!(isCell && Math.max(z[i], z[i + 1], z[below], z[below + 1]) >= level)) continue;
      const right = left + CELL;
      const values = [z[i], z[i + 1], z[below + 1], z[below]].map((each) => each - level);
      /** @type {Point[]} */
      const cell = [
        [left, top],
        [right, top],
        [right, bottom],
        [left, bottom],
      ];
      const { kept, cut } = cutWhere(cell, values);
      if (values[0] < 0) cut.push(...cut.splice(0, 1)); // so that each pair leaves, then enters
      inside += pathThrough(kept);
      edge += pathThrough(cut.slice(0, 2)) + pathThrough(cut.slice(2));
    }
  }
  return { inside, edge };
}

/** How far field k leads the others. Of equal fields, the first leads. @param {Float64Array[]} fields @param {number} k */
export function leadOf(fields, k) {
  return fields[k].map((own, i) => {
    let lead = Infinity;
    for (let j = 0; j < fields.length; j++) {
      if (j !== k) lead = Math.min(lead, own - fields[j][i] - (j < k ? Number.MIN_VALUE : 0));
    }
    return lead;
  });
}
