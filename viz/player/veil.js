/** "Hide the answer": a step as it looks before its result is known. */

/** @import { Board, Frame, Mark, Words } from "./types.js" */

/** @param {Mark} mark */
const isCurrentRow = ({ style }) => style === "current";

/** @param {{cells: string[]}} a @param {{cells: string[]}} b */
const byName = (a, b) => a.cells[0].localeCompare(b.cells[0]);

/**
 * The pictures stay as they were a step ago, but point at what is about to be decided. The
 * stylesheet covers the numbers in the working and the scores, and the split on offer.
 * @param {Board} board @param {Frame} frame @param {Frame | null} before
 * @returns {Frame}
 */
export function veiled(board, frame, before) {
  const panels = { ...frame.panels };
  for (const [name, now] of Object.entries(frame.panels)) {
    const { kind, stored, ranked } = board.panels[name] ?? {};
    const then = before?.panels[name];
    if (kind === "tree" && now.pruned !== undefined) {
      panels[name] = { ...now, pruned: then?.pruned ?? 0, undecided: true };
    } else if (kind === "tree" && now.active === now.grown) {
      panels[name] = { ...now, grown: now.grown - 1, overview: false };
    } else if (kind === "plot") {
      /** @type {Mark[][]} */
      const [old, next] = [then?.marks ?? [], now?.marks ?? []];
      const marks = [...old.filter((mark) => !isCurrentRow(mark)), ...next.filter(isCurrentRow)];
      panels[name] = { step: -1, ...then, marks };
    } else if (stored || name === "scores") {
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
