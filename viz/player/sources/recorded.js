/** A run whose frames were all written out by the server, such as the growth of a tree. */

/** @import { Board, Frame, Source } from "../types.js" */

/**
 * @typedef {object} Picks
 * @property {Record<string, any>[]} [picks] what the panels show for each row that can be clicked.
 *   One that is `like` another shows what that does, but for its own panels.
 * @property {number} [pick] the one shown at first
 */

/**
 * @typedef {object} Run
 * @property {number} steps
 * @property {number} first the step of the first frame: a long run is sent in parts
 * @property {(Frame & Picks & { place: string })[]} frames a place extends its parent's place
 * @property {number[]} ticks
 * @property {number} pace
 */

/** @implements {Source} */
export class RecordedSource {
  /** @param {Board} board */
  constructor(board) {
    /** @type {Run} */
    this.run = board.run;
  }

  steps() {
    return this.run.steps;
  }

  /** @param {number} step @param {number | null} pick */
  frame(step, pick) {
    const frame = this.run.frames[step - this.run.first];
    if (!frame?.picks) return frame ?? null;
    const picked = pick ?? frame.pick ?? 0;
    const panels = { ...frame.panels };
    for (const [name, content] of Object.entries(panels)) panels[name] = { ...content, picked };
    const { like, ...own } = frame.picks[picked];
    for (const [name, content] of Object.entries({ ...frame.picks[like], ...own })) {
      panels[name] = { ...panels[name], ...content };
    }
    return { ...frame, panels };
  }

  pace() {
    return this.run.pace;
  }

  ticks() {
    return this.run.ticks;
  }

  choices() {
    return [];
  }

  /** @param {number} step */
  place(step) {
    const last = step > 0 && step === this.run.steps - 1;
    return { last, step, path: this.run.frames[step - this.run.first]?.place ?? "" };
  }

  /** The same place, or else the nearest one above it. @param {{last: boolean, path?: string, step?: number}} place */
  find({ last, path = "", step = 0 }) {
    const { frames, first, steps } = this.run;
    if (last) return steps - 1;
    if (frames.some((frame) => !frame)) return step;
    return (
      first +
      Math.max(
        0,
        frames.findLastIndex((frame) => path.startsWith(frame.place)),
      )
    );
  }
}
