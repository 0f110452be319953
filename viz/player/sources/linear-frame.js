/** Picks the board's sentences and formulas for a moment of training. */

/** @import { Board, Figure, Frame, Values, Words } from "../types.js" */
/** @import { Neuron } from "./history.js" */
/** @import { Visit } from "./linear-moment.js" */
import { netInput, updatesBy, weightsAt } from "./history.js";
import { visitAt } from "./linear-moment.js";
import { plotContent } from "./linear-plot.js";
import { valuesOf } from "./linear-values.js";

/**
 * @typedef {object} Run
 * @property {number} epochs
 * @property {number} rowsPerEpoch
 * @property {string[]} units
 * @property {(Neuron & {figures: Record<string, Figure>, rest: string})[]} neurons
 * @property {number} from the board holds every step after this time …
 * @property {number} to … up to this one
 * @property {number[]} visits the row visited at each of those times
 * @property {number[]} lastRows the row visited last in each epoch
 * @property {{x: number[][], at: number[][], heldOut: number[], class: number[], number: number[]}} table the rows that were sent
 * @property {number} drawn how many of those are on the plot
 * @property {string[]} inputs their names, from x₀
 * @property {number[]} axes the one or two inputs on the plot
 * @property {number[]} held where the plot holds the others
 * @property {number} rounding
 * @property {number} ringRadius
 * @property {boolean} ringsBatches whether a batch is a small enough part of the rows to ring
 * @property {number} eta
 * @property {Record<string, {sentence: string[], heading: string, lines: string[]}>} cases
 * @property {Frame["badge"]} badge
 * @property {number[] | null} pathOf the two weights whose path is drawn over the loss
 * @property {Record<string, number>} curves the panels that run over epochs, and their offsets
 */

/** `since` is the time of the step before. @typedef {{t: number, since: number, unit: string, focus: number, last: boolean}} Moment */

/** Which of the board's cases applies. @param {Moment} moment @param {Visit} visit @param {number} count */
function caseOf({ t, unit }, { stopped, delta }, count) {
  if (t === 0) return "start";
  if (stopped) return "stopped";
  if (unit !== "epoch") return delta ? "update" : "right";
  return !delta ? "epochClean" : count > 1 ? "epochUpdates" : "epochUpdate";
}

/**
 * @param {Run} run @param {number[] | undefined} x @param {number[]} before
 * @param {number[] | null} [delta] @param {number[]} [after]
 */
function weightsTable({ inputs }, x, before, delta, after) {
  return {
    rows: inputs.map((name, j) => ({
      cells: [name, x?.[j] ?? "", before[j], delta?.[j] ?? "", after?.[j] ?? ""],
    })),
  };
}

/** The sum is of the features alone: the bias stands on the other side, as the threshold. @param {Run} run @param {Values} values */
function neuronContent({ inputs, rounding }, { x, before, output }) {
  const sum = x && netInput([0, ...before.slice(1)], x, rounding);
  return {
    names: inputs.slice(1),
    x: x?.slice(1),
    w: before.slice(1),
    sum,
    threshold: -before[0],
    output,
  };
}

/** The way that the weights have come so far. @param {Run["neurons"][0]} neuron @param {number[]} pair @param {number} place */
function pathContent(neuron, [a, b], place) {
  const points = [neuron.start, ...neuron.after.slice(0, place + 1)].map((w) => [w[a], w[b]]);
  const marks = [
    { kind: "path", style: "trail", points },
    { kind: "rings", style: "current", role: "lasting", points: points.slice(-1), radius: 4 },
  ];
  return { figure: neuron.figures.contours, marks };
}

/** @param {Board} board @param {Moment} moment @returns {Frame} */
export function linearFrame(board, moment) {
  /** @type {Run} */
  const run = board.run;
  const neuron = run.neurons[moment.focus];
  const visit = visitAt(run, moment);
  const plot = plotContent(board, moment);
  /** @type {Values} */
  const values = { ...valuesOf(board, moment, visit), ...plot.tally };
  const { sentence, heading, lines } = run.cases[caseOf(moment, visit, values.count)];
  /** @type {(template: string) => Words} */
  const filled = (template) => [template, values];

  // Before the answer: the weights as they were, the same whether or not an update follows.
  const hasRow = moment.unit !== "epoch" && values.size === 1 && Boolean(values.x);
  const [x, start] = [hasRow ? values.x : undefined, weightsAt(neuron, moment.since)];
  /** @type {Frame["neutral"]} */
  const neutral = {
    counter: ["counter", { ...values, update: updatesBy(neuron, moment.since) }],
    panels: {
      working: moment.unit === "row" && hasRow && { lines: run.cases.update.lines.map(filled) },
      table: weightsTable(run, x, start),
      neuron: { ...neuronContent(run, { x, before: start }), sum: undefined },
    },
  };

  const curves = Object.entries(run.curves).map(([panel, offset]) => {
    const epochs = moment.t / run.rowsPerEpoch;
    const cursor = { kind: "cursor", x: epochs + offset, known: Math.floor(epochs) + offset };
    return [panel, { figure: neuron.figures[panel], marks: [cursor] }];
  });
  return {
    counter: filled("counter"),
    sentence: moment.last ? neuron.verdict : sentence.map(filled),
    given: hasRow ? [filled("given")] : [],
    neutral,
    badge: moment.last ? run.badge : null,
    panels: {
      plot,
      working: { heading: filled(heading), lines: lines.map(filled) },
      table: weightsTable(
        run,
        visit.rows.length === 1 ? values.x : undefined,
        visit.before,
        visit.delta,
        visit.after,
      ),
      neuron: neuronContent(run, values),
      contours: run.pathOf && pathContent(neuron, run.pathOf, visit.place),
      ...Object.fromEntries(curves),
    },
  };
}
