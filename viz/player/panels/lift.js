/** z over the plot, for a neuron whose inputs are not the plot's own, so that its boundary bends. */

/** @import { Point } from "../types.js" */

/**
 * @typedef {{axes: number[], held: number[], shift?: number[], stretch?: number[]}} Slice
 *   the inputs on the plot, where the others are held, and the plot's scale if it is another run's
 * @typedef {{kernel: string, degree: number, gamma: number, centres: number[][]}} Kernel
 * @typedef {{derived: [string, ...number[]][], scales: number[][]}} Derived these inputs come last
 * @typedef {Slice & (Kernel | Derived)} Lift
 */

/** @type {Record<string, (a: number, b: number) => number>} */
const FUNCTIONS = { square: (a) => a * a, product: (a, b) => a * b, sin: Math.sin, log: Math.log };

/** Input j, at a point that begins with x₀. @param {Kernel} lift @param {number} j @param {number[]} x */
function kernelInput({ kernel, degree, gamma, centres }, j, x) {
  if (j === 0) return 1;
  const centre = centres[j - 1];
  let sum = 0;
  for (let i = 1; i < x.length; i++) {
    sum += kernel === "rbf" ? (x[i] - centre[i]) ** 2 : x[i] * centre[i];
  }
  return kernel === "rbf" ? Math.exp(-gamma * sum) : kernel === "poly" ? (1 + sum) ** degree : sum;
}

/** The same. A function is of the features before standardising. @param {Derived} lift @param {number} j @param {number[]} x */
function derivedInput({ derived, scales }, j, x) {
  const made = derived[j - x.length + derived.length];
  if (!made) return x[j];
  const [name, ...of] = made;
  const [a, b] = of.map((i) => scales[i][0] + scales[i][1] * x[i]);
  return (FUNCTIONS[name](a, b) - scales[j][0]) / scales[j][1];
}

/** Each input over the latest grid, worked out when first weighed. @type {WeakMap<Lift, {grid: Point[], inputs: Float64Array[]}>} */
const latest = new WeakMap();

/** @param {Lift} lift @param {number} j @param {Point[]} grid */
function inputOver(lift, j, grid) {
  let known = latest.get(lift);
  if (known?.grid !== grid) known = { grid, inputs: [] };
  latest.set(lift, known);
  const { axes, held, shift = [0, 0], stretch = [1, 1] } = lift;
  const x = [...held];
  known.inputs[j] ??= Float64Array.from(grid, (point) => {
    for (let i = 0; i < axes.length; i++) x[axes[i]] = shift[i] + stretch[i] * point[i];
    return "kernel" in lift ? kernelInput(lift, j, x) : derivedInput(lift, j, x);
  });
  return known.inputs[j];
}

/** @param {Lift} lift @param {number[]} w @param {Point[]} grid */
export function netInputs(lift, w, grid) {
  const z = new Float64Array(grid.length);
  w.forEach((weight, j) => {
    if (weight === 0) return;
    const values = inputOver(lift, j, grid);
    for (let i = 0; i < z.length; i++) z[i] += weight * values[i];
  });
  return z;
}
