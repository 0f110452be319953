/**
 * Looking things up in a neuron's recorded training.
 *
 * Time t counts visits to rows since training began. A long run holds every update only between
 * the times `from` and `to`; elsewhere it holds the last two of each epoch.
 */

/**
 * @typedef {object} Neuron
 * @property {number} positive the class it calls +1
 * @property {number[]} done how many updates it had made after each epoch, from epoch 0
 * @property {number[]} start its starting weights
 * @property {number[]} number which of its updates the following lists describe, from 1
 * @property {number[]} at the time of each
 * @property {number[][]} rows the first few rows behind each
 * @property {number[][]} delta
 * @property {number[][]} after
 * @property {any[]} verdict sentences on how it ended
 * @property {number[]} [size] of each update's batch
 * @property {number[][]} [mean] of (y − z) x over that batch
 * @property {number[]} [losses] by epoch
 * @property {{at: number[], weights: number[][], wrong: number[]}} [pocket] each time it changed
 */

/** The place of the last entry that is at most `value`, or −1. @param {number[]} sorted @param {number} value */
export function lastUpTo(sorted, value) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** The weights after the update at place i of the lists. @param {Neuron} neuron @param {number} i */
export function weightsAfter(neuron, i) {
  return i < 0 ? neuron.start : neuron.after[i];
}

/** @param {Neuron} neuron @param {number} t */
export function weightsAt(neuron, t) {
  return weightsAfter(neuron, lastUpTo(neuron.at, t));
}

/** @param {Neuron} neuron @param {number} t */
export function updatesBy(neuron, t) {
  return neuron.number[lastUpTo(neuron.at, t)] ?? 0;
}

/**
 * z = w·x, with rounding error around zero removed just as in training.
 * @param {number[]} w @param {number[]} x @param {number} rounding
 */
export function netInput(w, x, rounding) {
  let [z, length] = [0, 0];
  for (let j = 0; j < x.length; j++) {
    z += w[j] * x[j];
    length += x[j] * x[j];
  }
  return Math.abs(z) <= rounding * length ? 0 : z;
}

/** The neuron with the largest z; with only one, 1 when z ≥ 0 and otherwise 0.
 * @param {number[][]} weights @param {number[]} x @param {number} rounding */
export function winner(weights, x, rounding) {
  if (weights.length === 1) return netInput(weights[0], x, rounding) >= 0 ? 1 : 0;
  const z = weights.map((w) => netInput(w, x, rounding));
  return z.indexOf(Math.max(...z));
}
