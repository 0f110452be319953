/** The trace table: a line for each visit so far. */

/** @import { Board, Values } from "../types.js" */
/** @import { Moment, Run } from "./linear-values.js" */
import { lineAt, timeOfVisit, visitAt, visitsBy, written } from "./linear-values.js";

const MOST_LINES = 100;

/** @param {Board} board @param {number} k the neuron @param {number} t @returns {Values} */
function visitValues(board, k, t) {
  /** @type {Run} */
  const run = board.run;
  const neuron = run.neurons[k];
  const { at, delta, after } = lineAt(neuron.updates, t);
  return {
    ...visitAt(board, neuron, lineAt(neuron.updates, t - 1).after, t),
    ...written(run, neuron, { delta: at === t ? delta : null, after }),
    epoch: Math.ceil(t / run.rowsPerEpoch),
  };
}

/** Its rows are made only if the table is on show. @param {Board} board @param {Moment} moment */
export function traceContent(board, { t, since, focus }) {
  /** @type {Run} */
  const run = board.run;
  const neuron = run.neurons[focus];
  const last = visitsBy(run, neuron, Math.min(t, neuron.end));
  const isHeld = Math.min(t, neuron.end) <= run.to;
  const first = isHeld ? Math.max(last - MOST_LINES, visitsBy(run, neuron, run.from)) : last;
  /** @type {{slot: string, of?: number}[]} */
  const columns = board.panels.trace.columns;

  /** @param {number} time */
  function row(time) {
    const own = visitValues(board, focus, time);
    const cells = columns.map(({ slot, of }) => {
      return (of === undefined ? own : visitValues(board, of, time))[slot] ?? "–";
    });
    const tones = [own.delta ? "moved" : "passed", time > since && "new"];
    return { cells, tone: tones.filter(Boolean).join(" ss-") };
  }
  /** @type {Values[] | undefined} */
  let rows;
  return {
    get rows() {
      const length = Math.max(0, last - first);
      rows ??= Array.from({ length }, (_, i) => row(timeOfVisit(run, neuron, first + i + 1)));
      return rows;
    },
    footer: first > 0 && last > 0 ? ["earlierVisits"] : "",
  };
}
