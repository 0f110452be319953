/** The marks that show a moment of training on the plot. */

/** @import { Board, Mark, Plane, Words } from "../types.js" */
/** @import { Neuron } from "./history.js" */
/** @import { Moment, Run } from "./linear-frame.js" */
import { lastUpTo, weightsAt, winner } from "./history.js";
import { visitAt } from "./linear-moment.js";

/**
 * z across the plot, with the inputs that are not drawn held at fixed values.
 * @param {Run} run @param {number[]} w @returns {Plane}
 */
function planeOf({ axes, held }, w) {
  const constant = w.reduce(
    (sum, weight, j) => (axes.includes(j) ? sum : sum + weight * held[j]),
    0,
  );
  return [constant, w[axes[0]], axes.length > 1 ? w[axes[1]] : 0];
}

/**
 * The rows behind the update at a place, if they are few enough to point at and on the board.
 * @param {Run} run @param {Neuron} neuron @param {number} place
 */
function batchOf({ from, to, visits, ringsBatches }, { at, size = [] }, place) {
  const [start, end] = [at[place] - size[place], at[place]];
  return ringsBatches && from <= start && end <= to ? visits.slice(start - from, end - from) : [];
}

/**
 * @param {Board} board @param {Moment} moment
 * @param {number[][]} [weights] of every neuron, if not those of the moment
 */
export function plotContent(board, moment, weights) {
  /** @type {Run} */
  const run = board.run;
  const now = weights ?? run.neurons.map((neuron) => weightsAt(neuron, moment.t));
  const planes = now.map((w) => planeOf(run, w));
  const colors = board.classes.map((label) => label.color);
  const single = planes.length === 1;
  const visit = visitAt(run, moment);

  const wrong = [];
  const tally = { wrong: 0, judged: 0 }; // of the training rows
  for (let row = 0; row < run.drawn; row++) {
    const missed = winner(now, run.table.x[row], run.rounding) !== run.table.class[row];
    if (missed) wrong.push(run.table.at[row]);
    if (run.table.heldOut[row]) continue;
    tally.judged += 1;
    tally.wrong += Number(missed);
  }

  /** @type {Mark[]} */
  const marks = [
    // Two classes compare z with 0, and a tie goes to the positive one.
    single
      ? { kind: "regions", planes: [planes[0], [0, 0, 0]], colors: colors.toReversed() }
      : { kind: "regions", planes, colors },
    { kind: "rings", style: "wrong", points: wrong, radius: run.ringRadius },
  ];
  if (visit.delta)
    marks.push({
      kind: "boundary",
      style: "before",
      role: "passing",
      plane: planeOf(run, visit.before),
    });
  planes.forEach((plane, k) => {
    const color = single ? null : colors[k];
    if (k !== moment.focus) marks.push({ kind: "boundary", style: "other", plane, color });
  });
  const { pocket, size } = run.neurons[moment.focus];
  if (pocket) {
    const plane = planeOf(run, pocket.weights[lastUpTo(pocket.at, moment.t)]);
    marks.push({ kind: "boundary", style: "pocket", plane });
  }
  const color = single ? null : colors[moment.focus];
  marks.push({ kind: "boundary", style: "after", plane: planes[moment.focus], color, arrow: "w" });
  marks.push({
    kind: "rings",
    style: "current",
    role: moment.unit === "epoch" ? "passing" : "given", // an epoch's last mistake is a result
    points: (size ? batchOf(run, run.neurons[moment.focus], visit.place) : visit.rows).map(
      (row) => run.table.at[row],
    ),
    radius: 13,
  });

  const [, a, b] = planes[moment.focus];
  const allZero = now[moment.focus].every((w) => w === 0);
  /** @type {Words} */
  const absent = [
    allZero ? "noBoundary" : a === 0 && b === 0 ? "flatBoundary" : "farBoundary",
    { positive: board.classes[run.neurons[moment.focus].positive].name },
  ];
  return { marks, absent, tally };
}
