/** What a neuron was doing at one moment of its recorded training. */

/** @import { Moment, Run } from "./linear-frame.js" */
import { lastUpTo, weightsAfter } from "./history.js";

/**
 * The visit that a moment's working is about: the row or update at that time, or the last update
 * of the epoch. A clean epoch has none, so it shows its last row.
 * @param {Run} run @param {Moment} moment
 */
export function visitAt(run, { t, unit, focus }) {
  const neuron = run.neurons[focus];
  const epoch = Math.ceil(t / run.rowsPerEpoch);
  const i = lastUpTo(neuron.at, t);
  const since = unit === "epoch" ? (epoch - 1) * run.rowsPerEpoch : t - 1;
  const updated = i >= 0 && neuron.at[i] > since;
  const stopped = epoch >= neuron.done.length;
  const visited = unit === "epoch" ? run.lastRows[epoch - 1] : run.visits[t - 1 - run.from];
  return {
    epoch,
    stopped,
    number: neuron.number[i] ?? 0,
    rows: updated ? neuron.rows[i] : t === 0 || stopped ? [] : [visited],
    before: weightsAfter(neuron, updated ? i - 1 : i),
    delta: updated ? neuron.delta[i] : null,
    after: weightsAfter(neuron, i),
    place: i,
  };
}

/** @typedef {ReturnType<typeof visitAt>} Visit */
