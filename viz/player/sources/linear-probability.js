/** A moment of logistic regression: the rows on the sigmoid, and a threshold on the final p. */

/** @import { Board, Mark, Values, Words } from "../types.js" */
/** @import { Moment, Run } from "./linear-values.js" */

/**
 * @typedef {object} Probability
 * @property {number[]} shades the z at which the plot's shade deepens
 * @property {number} reach of the sigmoid's axis
 * @property {number[]} heights each threshold
 * @property {number[]} cuts and the z that goes with it
 *
 * @typedef {object} Thresholds a neuron's final weights, with a line for each threshold
 * @property {{name: string, cells: number[][]}[]} counts the rows of the confusion matrix
 * @property {Words[]} footers
 * @property {Values} [figure] the ROC curve, or else `empty` says why there is none
 * @property {string} [empty]
 * @property {number[][]} [points] on that curve
 */

/**
 * @param {Board} board @param {Probability} scale @param {Values} values
 * @param {number} picked @returns {Mark[]}
 */
function onSigmoid({ run, classes }, { reach, heights, cuts }, { raw, ringed = [] }, picked) {
  /** @type {Run} */
  const { table, leads, ringRadius } = run;
  /** @param {number} row */
  function place(row) {
    const z = table.x[row].reduce((sum, x, j) => sum + x * raw.after[j], 0);
    return [Math.max(-reach, Math.min(reach, z)), 1 / (1 + Math.exp(-z)), ringRadius - 2.5];
  }
  const drawn = leads.map((_, row) => row);
  const [cut, height] = [cuts[picked], heights[picked]];
  const lines = [
    [-2 * reach, height, cut, height],
    [cut, height, cut, -1],
  ];
  return [
    { kind: "segments", style: "cut", lines },
    ...classes.map(({ color, shape }, k) => {
      const points = drawn.filter((row) => table.class[row] === k).map(place);
      return { kind: "markers", style: "heaped", color, shape, points };
    }),
    { kind: "rings", style: "current", passing: true, points: ringed.map(place), radius: 11 },
  ];
}

/** @param {Thresholds} thresholds @param {number} picked */
function results({ counts, footers, figure, empty, points }, picked) {
  const ring = points && { kind: "rings", style: "current", points: [points[picked]], radius: 6 };
  const rows = counts.map(({ name, cells }) => ({ cells: [name, ...cells[picked]] }));
  return {
    roc: { figure, empty, marks: ring ? [ring] : [] },
    matrix: { rows, footer: footers[picked] ?? footers[0] },
  };
}

/** The sentence for a threshold other than 0.5. @param {Board} board @param {Moment} moment @returns {Words[] | null} */
export function moved({ run: { probability } }, { picked }) {
  const z = probability?.cuts[picked ?? -1];
  return z ? [["movedThreshold", { z, p: probability.heights[picked ?? -1] }]] : null;
}

/** The contents of the two panels. @param {Board} board @param {Moment} moment @param {Values} values */
export function probabilityPanels(board, { focus, last, picked }, values) {
  /** @type {Run} */
  const { probability, neurons } = board.run;
  if (!probability) return {};
  const chosen = picked ?? board.panels.threshold.usual;
  /** @type {Mark[] | undefined} */
  let marks;
  return {
    sigmoid: {
      /** Made only if the panel is on show. */
      get marks() {
        marks ??= onSigmoid(board, probability, values, chosen);
        return marks;
      },
    },
    threshold: { picked: chosen, ...(last && results(neurons[focus].thresholds, chosen)) },
  };
}
