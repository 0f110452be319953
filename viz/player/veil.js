/** "Hide the answer": a step as it looks before its result is known. */

/** @import { Board, Frame, Mark, Values, Words } from "./types.js" */

/** @param {Mark} mark */
const isCurrentRow = ({ style }) => style === "current";

/** @param {{cells: string[]}} a @param {{cells: string[]}} b */
const byName = (a, b) => a.cells[0].localeCompare(b.cells[0]);

/** A tree that waits for this step's decision. @param {Values} now @param {Values} [then] */
function undecided(now, then) {
  if (now.pruned === undefined) {
    return { ...now, grown: now.grown - 1, overview: now.overview && now.active === null };
  }
  const sheet = now.active === null && then ? then.sheet : now.sheet; // the result has its own
  return { ...now, sheet, pruned: then?.pruned ?? 0, undecided: true };
}

/**
 * The pictures stay as they were a step ago, but point at what is about to be decided. The
 * stylesheet covers the numbers in the working and the scores, and the split on offer.
 * @param {Board} board @param {Frame} frame @param {Frame | null} before
 * @returns {Frame}
 */
export function veiled(board, frame, before) {
  const panels = { ...frame.panels };
  for (const [name, { kind, stored, ranked, content }] of Object.entries(board.panels)) {
    const now = frame.panels[name] ?? (ranked && content);
    const then = before?.panels[name];
    if (!now) continue;
    if (kind === "tree") {
      panels[name] = undecided(now, then);
    } else if (kind === "plot") {
      /** @type {Mark[][]} */
      const [old, next] = [then?.marks ?? [], now.marks ?? []];
      const marks = [...old.filter((mark) => !isCurrentRow(mark)), ...next.filter(isCurrentRow)];
      panels[name] = { step: -1, ...then, marks };
    } else if (stored || name.startsWith("scores")) {
      const rows = ranked ? now.rows.toSorted(byName) : now.rows;
      panels[name] = { ...now, rows, accent: undefined, picked: undefined };
    } else if (kind !== "working" && kind !== "chooser") {
      panels[name] = then ?? now;
    }
  }
  if (frame.neutral) panels.working = frame.neutral.working;
  const counter = frame.neutral?.counter ?? frame.counter;
  const sentence = [...(frame.given ?? []), /** @type {Words} */ (["question"])];
  return { ...frame, panels, counter, badge: null, sentence };
}

/**
 * What stands in for the panels that tell of later steps.
 * @param {Board} board @param {number} answered the last step whose result is known
 */
export function standIns(board, answered) {
  const early = Object.entries(board.panels).flatMap(([name, { standIn }]) =>
    standIn && answered < standIn.until ? [[name, standIn.content]] : [],
  );
  return Object.fromEntries(early);
}
