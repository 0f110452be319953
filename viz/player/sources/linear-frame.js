/** Hands each panel its part of a moment of training. */

/** @import { Board, Frame, Values, Words } from "../types.js" */
/** @import { Moment, Neuron, Run } from "./linear-values.js" */
import { plotContent } from "./linear-plot.js";
import { moved, probabilityPanels } from "./linear-probability.js";
import { traceContent } from "./linear-trace.js";
import { lastUpTo, lineAt, valuesAt, written } from "./linear-values.js";

/** The table and the diagram. A batch has no one x for the table. @param {Run} run @param {Neuron} neuron @param {Values} values */
function numbers(run, neuron, values) {
  const { inputs = null, beforeAll, deltaAll, afterAll, raw, sum, threshold, output } = values;
  const { xAll } = written(run, neuron, { x: values.isBatch ? null : inputs });
  const columns = [run.names, xAll, beforeAll, deltaAll, afterAll];
  const [names, x, w] = [run.inputs, inputs, raw.before].map((list) => list?.slice(1));
  return {
    table: { rows: run.names.map((_, j) => ({ cells: columns.map((each) => each?.[j] ?? "") })) },
    neuron: { names, x, w, sum, threshold, output },
  };
}

/** With the line of the row being visited marked. @param {{rows: Values[]}} content @param {string} [visited] */
function gramContent(content, visited) {
  const rows = content.rows.map((row) =>
    row.cells[0] === visited ? { ...row, tone: "new" } : row,
  );
  return { ...content, rows };
}

/** The way that the weights have come so far. @param {Neuron} neuron @param {number[]} pair @param {number} t */
function pathContent({ updates, figures }, [a, b], t) {
  const points = updates.after.slice(0, lastUpTo(updates.at, t) + 1).map((w) => [w[a], w[b]]);
  const marks = [
    { kind: "path", style: "trail", points },
    { kind: "rings", style: "current", points: points.slice(-1), radius: 4 },
  ];
  return { figure: figures.contours, marks };
}

/** @param {Board} board @param {Moment} moment @returns {Frame} */
export function linearFrame(board, moment) {
  /** @type {Run} */
  const run = board.run;
  const neuron = run.neurons[moment.focus];
  const values = valuesAt(board, moment);
  const { sentence, heading, lines } = run.cases[values.case];
  /** @type {(template: string) => Words} */
  const filled = (template) => [template, values];
  /** @type {(line: string | string[]) => Words[]} */
  const spelledOut = (line) =>
    typeof line === "string"
      ? [filled(line)]
      : values[line[1]].map((/** @type {number} */ focus) => [
          line[0],
          valuesAt(board, { ...moment, focus }),
        ]);

  // Before the answer: the weights as they were, the same whether or not an update follows.
  const hasRow = moment.unit !== "epoch" && !values.isBatch && Boolean(values.x);
  const { update, after, threshold } = lineAt(neuron.updates, moment.since);
  const plot = plotContent(board, moment, values);
  const probability = probabilityPanels(board, moment, values);
  const isRinged = moment.unit !== "epoch"; // an epoch's last mistake is a result
  /** @type {Frame["question"]} */
  const question = {
    counter: ["counter", { ...values, update }],
    sentence: hasRow ? [filled("given")] : [],
    earlier: ["plot", "contours", "sigmoid", "trace", ...Object.keys(run.curves)],
    panels: {
      threshold: probability.threshold && { picked: probability.threshold.picked },
      plot: { marks: plot.marks.filter(({ style }) => isRinged && style === "current") },
      ...numbers(run, neuron, {
        inputs: hasRow ? values.inputs : null,
        threshold,
        ...written(run, neuron, { before: after }),
      }),
    },
  };

  const curves = Object.entries(run.curves).map(([panel, offset]) => {
    const epochs = moment.t / run.rowsPerEpoch;
    const known = Math.floor(epochs) + offset;
    const marks = [{ kind: "cursor", x: epochs + offset, known }];
    return [panel, { figure: neuron.figures[panel], marks, soFar: { known: [null, known] } }];
  });
  return {
    counter: filled("counter"),
    sentence: moved(board, moment) ?? (moment.last ? neuron.verdict : sentence.map(filled)),
    question: moment.t ? question : null,
    badge: moment.last ? run.badge : null,
    action: moment.last ? neuron.action : undefined,
    panels: {
      plot,
      ...probability,
      working: { heading: filled(heading), lines: lines.flatMap(spelledOut) },
      ...numbers(run, neuron, values),
      trace: board.panels.trace && traceContent(board, moment),
      gram: board.panels.gram && gramContent(board.panels.gram.content, values.row),
      contours: run.pathOf && pathContent(neuron, run.pathOf, moment.t),
      ...Object.fromEntries(curves),
    },
  };
}
