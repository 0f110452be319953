/** Gathers the values that a linear run's sentences and formulas may ask for. */

/** @import { Board, Values } from "../types.js" */
/** @import { Neuron } from "./history.js" */
/** @import { Moment, Run } from "./linear-frame.js" */
/** @import { Visit } from "./linear-moment.js" */
import { lastUpTo, netInput } from "./history.js";

const MOST_TERMS = 8;

/** @param {number} value */
const signed = (value) => (value > 0 ? "+1" : "−1");

/** Of a long sum, the first few terms that are not zero, and then dots. @param {{w: number, x: number}[]} terms */
function abridged(terms) {
  if (terms.length <= MOST_TERMS) return terms;
  const counting = terms.filter(({ w, x }) => w * x !== 0);
  return [...(counting.length ? counting : terms.slice(0, 2)).slice(0, MOST_TERMS), null];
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
    correction: [y > 0 ? "added" : "subtracted"],
    z,
    yz: y * z,
    output: signed(z >= 0 ? 1 : -1),
    side: z >= 0 ? "≥" : "<",
    sign: z > 0 ? ">" : z < 0 ? "<" : "=",
  };
}

/** @param {string} name @param {number[]} weights */
function whole(name, weights) {
  return { [name]: weights, [`${name}Bias`]: weights[0], [`${name}Rest`]: weights.slice(1) };
}

/** @param {Board} board @param {Moment} moment @param {Visit} visit @returns {Values} */
export function valuesOf(board, { t, focus }, visit) {
  /** @type {Run} */
  const { neurons, eta, epochs } = board.run;
  const neuron = neurons[focus];
  const { before, after, delta, epoch, place } = visit;
  const rows = visit.rows.map((row) => rowValues(board, neuron, before, row));
  const size = neuron.size?.[place] ?? 1;
  const pocketed = lastUpTo(neuron.pocket?.at ?? [], t);
  return {
    ...rows[0],
    ...whole("before", before),
    ...whole("after", after),
    delta,
    eta,
    epoch,
    epochs,
    update: visit.number,
    count: neuron.done[epoch] - neuron.done[epoch - 1],
    positive: board.classes[neuron.positive].name,
    negative: neuron.rest,
    size,
    batch: size > rows.length ? [...rows.slice(0, 2), null] : rows,
    mean: neuron.mean?.[place],
    loss: neuron.losses?.[epoch],
    lossBefore: neuron.losses?.[epoch - 1],
    pocket: neuron.pocket?.weights[pocketed],
    pocketWrong: neuron.pocket?.wrong[pocketed],
  };
}
