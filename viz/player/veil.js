/** "Hide the answer": a step as it looks before its result is known. */

/** @import { Board, Frame, Mark, PanelSpec, Values } from "./types.js" */

/** @param {Mark} mark */
const roleOf = ({ role, style }) => role ?? (style === "current" ? "given" : "lasting");

/** @param {{cells: string[]}} a @param {{cells: string[]}} b */
const byName = (a, b) => a.cells[0].localeCompare(b.cells[0]);

/**
 * The pictures stay as they were a step ago, but point at what is about to be decided. The
 * stylesheet covers the numbers in the working and the scores.
 * @param {Board} board @param {Frame} frame @param {Frame | null} before
 * @returns {Frame}
 */
export function veiled(board, frame, before) {
  const { counter = frame.counter, question = ["question"], ...neutral } = frame.neutral ?? {};
  const panels = { ...frame.panels };
  for (const [name, spec] of Object.entries(board.panels)) {
    const now = frame.panels[name] ?? (spec.ranked && !neutral.keepsNumbers && spec.content);
    if (!now) continue;
    const asked = spec.neutral ?? unanswered(spec, now, before?.panels[name]);
    panels[name] = { ...asked, ...neutral.panels?.[name] };
  }
  return { ...frame, panels, counter, badge: null, sentence: [...(frame.given ?? []), question] };
}

/** @param {PanelSpec} spec @param {Values} now @param {Values} [then] */
function unanswered({ kind, given, ranked }, now, then) {
  if (kind === "tree") return undecided(now, then);
  if (kind === "plot") {
    /** @type {(content: Values | undefined, role: string) => Mark[]} */
    const marksOf = (content, role) =>
      (content?.marks ?? []).filter((/** @type {Mark} */ mark) => roleOf(mark) === role);
    return { step: -1, ...then, marks: [...marksOf(then, "lasting"), ...marksOf(now, "given")] };
  }
  if (given) {
    const rows = ranked ? now.rows.toSorted(byName) : now.rows;
    return { ...now, rows, accent: undefined, picked: undefined };
  }
  return kind === "working" ? now : (then ?? now);
}

/** A tree that waits for this step's decision. @param {Values} now @param {Values} [then] */
function undecided(now, then) {
  if (now.pruned === undefined) {
    return { ...now, grown: now.grown - 1, overview: now.overview && now.active === null };
  }
  const sheet = now.active === null && then ? then.sheet : now.sheet; // the result has its own
  return { ...now, sheet, pruned: then?.pruned ?? 0, undecided: true };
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
