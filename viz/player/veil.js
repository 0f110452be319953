/** "Hide the answer". What must not be seen is taken out of the frame, so no panel is ever given it. */

/** @import { Board, Figure, Frame, Mark, PanelSpec, Series, Source, Values, Words } from "./types.js" */

/** In place of a panel's content: the stage shows a note instead of the panel. */
export const WITHHELD = Object.freeze({});

/**
 * A step before its answer. A panel that neither the question nor the board provides for is withheld.
 * @param {Board} board @param {Source} source @param {number} step @param {Frame} frame
 * @param {import("./player.js").View | null} held
 * @returns {Frame}
 */
export function asked(board, source, step, frame, held = null) {
  const { counter = frame.counter, sentence = [], ask, hide, ...given } = frame.question ?? {};
  const before = step > 0 ? source.frame(step - 1, null) : null;
  const panels = eachPanel(board, (name, spec) => {
    if (held && name in held.panels) return held.panels[name] ? frame.panels[name] : WITHHELD;
    const own = given.panels?.[name] ?? spec.question;
    const earlier = given.earlier?.includes(name) && before?.panels[name];
    if (earlier) return { ...earlier, marks: [...lasting(earlier), ...(own?.marks ?? [])] };
    return own === true ? spec.content : (own ?? WITHHELD);
  });
  return { counter, sentence: [...sentence, held?.given ?? ask ?? ["question"]], hide, panels };
}

/**
 * A frame without what it tells of later steps.
 * @param {Board} board @param {Frame} frame @param {number} answered the last step whose answer is known
 * @returns {Frame}
 */
export function soFar(board, frame, answered) {
  const panels = eachPanel(board, (name, { content: own, figure, standIn }) => {
    const content = frame.panels[name] ?? own;
    if (content === WITHHELD) return content;
    const early = standIn && answered < standIn.until;
    if (early && !standIn.content) return WITHHELD;
    if (!early && !content?.soFar) return content;
    const { known, ...rest } = { ...content, ...content?.soFar, ...(early && standIn.content) };
    const whole = rest.figure ?? figure;
    return known && whole ? { ...rest, figure: cut(whole, known) } : rest;
  });
  return { ...frame, counter: endless(frame.counter), panels };
}

/** A counter that does not tell how long the run is. @param {Words} counter @returns {Words} */
function endless(counter) {
  if (!Array.isArray(counter)) return counter;
  return [counter[0], { ...counter[1], count: "?", epochs: "?" }];
}

/** @param {Board} board @param {(name: string, spec: PanelSpec) => Values | undefined} content */
function eachPanel({ panels }, content) {
  return Object.fromEntries(Object.keys(panels).map((name) => [name, content(name, panels[name])]));
}

/** @param {{marks?: Mark[]}} content */
const lasting = ({ marks = [] }) => marks.filter((mark) => !mark.passing);

/** Each figure's latest cut, since a plot is drawn again for every new figure. @type {WeakMap<Figure, [string, Figure]>} */
const cuts = new WeakMap();

/** A figure with only the points in a range of x, and axes that tell nothing of the rest.
 * @param {Figure} figure @param {(number | null)[]} known */
function cut(figure, known) {
  const [range, latest] = cuts.get(figure) ?? [];
  if (range === String(known)) return latest;
  const series = figure.series.filter(({ answer }) => !answer).map((each) => within(each, known));
  const largest = (/** @type {"x" | "y"} */ axis) =>
    series.flatMap((each) => each[axis]).reduce((a, b) => Math.max(a, b), 0) || 1;
  const top = largest("y");
  const fromZero = figure.y.range && figure.y.range[0] <= 0;
  /** @type {Figure} */
  const part = {
    ...figure,
    series,
    x: known[0] === null ? figure.x : { ...figure.x, range: [0, 1.05 * largest("x")] },
    y: { ...figure.y, range: fromZero ? [-0.04 * top, 1.1 * top] : undefined },
    legend: figure.legend?.filter(({ answer }) => !answer),
  };
  cuts.set(figure, [String(known), part]);
  return part;
}

/** @param {Series} series @param {(number | null)[]} known @returns {Series} */
function within(series, [low, high]) {
  const isKnown = series.x.map((x) => x >= (low ?? x) && x <= (high ?? x));
  const lists = Object.entries(series).filter(([, list]) => Array.isArray(list));
  const kept = lists.map(([name, list]) => [
    name,
    isKnown.flatMap((is, i) => (is ? [list[i]] : [])),
  ]);
  return { ...series, ...Object.fromEntries(kept) };
}
