/** Putting values into the board's sentences and formulas. Values only ever become text. */

/** @import { Board, Formula, Phrase, Piece, Values, Words } from "./types.js" */
import { html } from "./dom.js";
import { short } from "./numbers.js";

const LONGEST_VECTOR = 6;

/** @type {Map<string, Element>} */
const parsed = new Map();

/**
 * The fixed stretches of a sentence alternating with its values.
 * @param {Board} board @param {Words} words
 * @returns {string[]}
 */
function stretches(board, words) {
  if (!Array.isArray(words) || typeof words[0] === "number")
    return [printed(/** @type {any} */ (words))];
  const [name, values = {}] = words;
  return String(board.templates[name])
    .split(/\{(\w+)\}/)
    .map((part, i) => (i % 2 ? text(board, values[part]) : part));
}

/** @param {Board} board @param {Words} words */
export function text(board, words) {
  return stretches(board, words).join("");
}

/** A sentence with its values in bold. @param {Board} board @param {Words} words */
export function sentence(board, words) {
  const parts = stretches(board, words).map((part, i) => (i % 2 ? html("b", {}, part) : part));
  return html("span", {}, ...parts);
}

/** @param {Board} board @param {Words} words */
export function isFormula(board, words) {
  return Array.isArray(words) && typeof board.templates[words[0]] === "object";
}

/**
 * One line of working. MathML cannot break lines, so each piece is a formula of its own.
 * @param {Board} board @param {Phrase} line
 */
export function formula(board, [name, values = {}]) {
  const { head, pieces } = /** @type {Formula} */ (board.templates[name]);
  const body = spelledOut(pieces, values).map((piece) =>
    html("span", { class: `ss-${piece.role}` }, filled(piece.math, piece.values)),
  );
  // The numbers move to a new line together, unless they are too long even for that.
  const symbols = pieces[0]?.role === "symbols" ? body.shift() : null;
  return html(
    "div",
    { class: "ss-line" },
    html("span", { class: "ss-head" }, filled(head, values)),
    symbols,
    html("span", { class: "ss-pieces" }, ...body),
  );
}

/** A formula's pieces, each repeating term once per item. @param {Piece[]} pieces @param {Values} values */
export function spelledOut(pieces, values) {
  return pieces.flatMap(({ role, math, each, later = math, gap = "" }) => {
    /** @type {(Values | null)[]} */
    const items = each ? values[each] : [values];
    return items.map((item, i) => ({
      role,
      math: item ? (i ? later : math) : gap,
      values: { ...values, ...item },
    }));
  });
}

/** What a formula's slot reads. @param {any} value @param {boolean} isFactor */
export function slotText(value, isFactor) {
  const shown = printed(value);
  return isFactor && /^−|×/.test(shown) ? `(${shown})` : shown;
}

/** @param {string} mathml a template made by the server, with no user's text in it @param {Values} values */
function filled(mathml, values) {
  let template = parsed.get(mathml);
  if (!template) {
    template = new DOMParser().parseFromString(mathml, "text/html").body.children[0];
    parsed.set(mathml, template);
  }
  const math = document.importNode(template, true);
  for (const slot of math.querySelectorAll("[data-slot]")) {
    const value = values[slot.getAttribute("data-slot") ?? ""];
    slot.textContent = slotText(value, slot.hasAttribute("data-factor"));
    if (slot.hasAttribute("data-number") && /^\d+\/\d+$/.test(slot.textContent)) stack(slot);
  }
  return math;
}

/** Write a slot's "45/98" with one number above the other. @param {Element} slot */
function stack(slot) {
  const fraction = document.createElementNS(slot.namespaceURI, "mfrac");
  for (const part of String(slot.textContent).split("/")) {
    fraction.appendChild(slot.cloneNode()).textContent = part;
  }
  slot.replaceWith(fraction);
}

/** @param {string | number | number[]} value @returns {string} */
function printed(value) {
  if (!Array.isArray(value)) return typeof value === "number" ? short(value) : value;
  const long = value.length > LONGEST_VECTOR;
  const entries = value.slice(0, long ? LONGEST_VECTOR - 1 : undefined).map(short);
  return `(${entries.join(", ")}${long ? ", …" : ""})`;
}
