/** z over the plot, for a neuron whose inputs are not the plot's own, so that its boundary bends. */

/** @import { Field, Point } from "../types.js" */
/** @import { Run } from "./linear-values.js" */

/** @typedef {{kernel: string, degree: number, gamma: number, centres: number[][]}} Lift */

/** Input j of the neuron, at a point that begins with x₀. @param {Lift} lift @param {number} j @param {number[]} x */
function input({ kernel, degree, gamma, centres }, j, x) {
  if (j === 0) return 1;
  const centre = centres[j - 1];
  let sum = 0;
  for (let i = 1; i < x.length; i++) {
    sum += kernel === "rbf" ? (x[i] - centre[i]) ** 2 : x[i] * centre[i];
  }
  return kernel === "rbf" ? Math.exp(-gamma * sum) : kernel === "poly" ? (1 + sum) ** degree : sum;
}

/** Each input over the latest grid, worked out when first weighed. @type {WeakMap<Run, {grid: Point[], inputs: Float64Array[]}>} */
const latest = new WeakMap();

/** @param {Run} run @param {Point[]} grid @param {number} j */
function inputOver(run, grid, j) {
  let known = latest.get(run);
  if (known?.grid !== grid) known = { grid, inputs: [] };
  latest.set(run, known);
  const x = [...run.held];
  known.inputs[j] ??= Float64Array.from(grid, (point) => {
    for (const [i, axis] of run.axes.entries()) x[axis] = point[i];
    return input(/** @type {Lift} */ (run.lift), j, x);
  });
  return known.inputs[j];
}

/** @param {Run} run @param {number[]} w @returns {Field} */
export function fieldOf(run, w) {
  return (grid) => {
    const z = new Float64Array(grid.length);
    w.forEach((weight, j) => {
      if (weight === 0) return;
      const values = inputOver(run, grid, j);
      for (let i = 0; i < z.length; i++) z[i] += weight * values[i];
    });
    return z;
  };
}
