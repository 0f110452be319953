/** Picks the board's sentences and formulas for a moment of training, and gathers their values. */

/** @import { Board, Figure, Frame, Values, Words } from "../types.js" */
/** @import { Neuron } from "./history.js" */
/** @import { Visit } from "./linear-moment.js" */
import { netInput } from "./history.js";
import { visitAt } from "./linear-moment.js";
import { plotContent } from "./linear-plot.js";

const MOST_TERMS = 8;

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
 * @property {{x: number[][], class: number[], number: number[]}} table the rows that were sent
 * @property {number} drawn how many of those are on the plot
 * @property {string[]} inputs their names, from x₀
 * @property {number[]} axes the one or two inputs on the plot
 * @property {number[]} held where the plot holds the others
 * @property {number} rounding
 * @property {number} ringRadius
 * @property {Values} constants values that every formula may use
 * @property {Record<string, {heading: string, lines: string[]}>} working by case
 * @property {Record<string, number>} curves the panels that run over epochs, and their offsets
 */

/** @typedef {{t: number, unit: string, focus: number, last: boolean}} Moment */

/** @param {number} value */
const signed = (value) => (value > 0 ? "+1" : "−1");

/** The first few items, then a gap, then the last. @template T @param {T[]} items */
function abridged(items) {
  return items.length > MOST_TERMS
    ? [...items.slice(0, MOST_TERMS - 3), null, ...items.slice(-1)]
    : items;
}

/** One row as the neuron sees it. @param {Board} board @param {Neuron} neuron @param {number[]} w @param {number} row */
function rowValues(board, neuron, w, row) {
  /** @type {Run} */
  const { table, rounding } = board.run;
  const x = table.x[row];
  const z = netInput(w, x, rounding);
  const y = table.class[row] === neuron.positive ? 1 : -1;
  const terms = x.map((input, j) => ({ w: w[j], x: input }));
  return {
    row: String(table.number[row]),
    label: board.classes[table.class[row]].name,
    x,
    features: x.slice(1),
    terms: abridged(terms),
    featureTerms: abridged(terms.slice(1)),
    y: signed(y),
    z,
    yz: y * z,
    output: signed(z >= 0 ? 1 : -1),
    side: z >= 0 ? "≥" : "<",
    sign: z > 0 ? ">" : z < 0 ? "<" : "=",
  };
}

/** Every value that a sentence or formula may ask for. @param {Board} board @param {Moment} moment @param {Visit} visit */
function valuesOf(board, moment, visit) {
  /** @type {Run} */
  const run = board.run;
  const neuron = run.neurons[moment.focus];
  const { before, after, delta, epoch } = visit;
  const rows = visit.rows.map((row) => rowValues(board, neuron, before, row));
  const apart = (/** @type {string} */ name, /** @type {number[]} */ [bias, ...rest]) => ({
    [`${name}Bias`]: bias,
    [`${name}Rest`]: rest,
  });
  return {
    ...run.constants,
    ...rows[0],
    ...apart("before", before),
    ...apart("after", after),
    before,
    after,
    delta,
    epoch,
    epochs: run.epochs,
    update: visit.number,
    count: neuron.done[epoch] - neuron.done[epoch - 1],
    positive: board.classes[neuron.positive].name,
    negative: neuron.rest,
  };
}

/** Which of the board's cases applies. @param {Moment} moment @param {Visit} visit */
function caseOf({ t, unit }, { stopped, delta }) {
  if (t === 0) return "start";
  if (stopped) return "stopped";
  if (unit === "epoch") return delta ? "epochUpdate" : "epochClean";
  return delta ? "update" : "right";
}

/** @param {Run} run @param {Visit} visit */
function weightsTable({ inputs, table }, { rows, before, delta, after }) {
  const x = rows.length === 1 ? table.x[rows[0]] : null;
  return {
    rows: inputs.map((name, j) => ({
      cells: [name, x?.[j] ?? "", before[j], delta?.[j] ?? "", after[j]],
    })),
  };
}

/** @param {Board} board @param {Moment} moment @returns {Frame} */
export function linearFrame(board, moment) {
  /** @type {Run} */
  const run = board.run;
  const neuron = run.neurons[moment.focus];
  const visit = visitAt(run, moment);
  const values = valuesOf(board, moment, visit);
  const name = caseOf(moment, visit);
  const { heading, lines } = run.working[name];
  /** @type {(template: string) => Words} */
  const filled = (template) => [template, values];

  const curves = Object.entries(run.curves).map(([panel, offset]) => [
    panel,
    {
      figure: neuron.figures[panel],
      marks: [{ kind: "cursor", x: moment.t / run.rowsPerEpoch + offset }],
    },
  ]);
  const several = name === "epochUpdate" && values.count > 1 ? "epochUpdates" : name;
  return {
    counter: filled("counter"),
    sentence: moment.last ? neuron.verdict : [filled(several)],
    badge: moment.last ? neuron.badge : null,
    panels: {
      plot: plotContent(board, moment),
      working: { heading: filled(heading), lines: lines.map(filled) },
      table: weightsTable(run, visit),
      ...Object.fromEntries(curves),
    },
  };
}
