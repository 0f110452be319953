/** The neuron as a diagram: inputs, weights, their sum, the threshold and the output. */

/** @import { Panel, PanelSpec } from "../types.js" */
import { html, svg } from "../dom.js";
import { short } from "../numbers.js";

const [WIDTH, HEIGHT, MIDDLE] = [450, 200, 100];
const MOST_INPUTS = 5;
const LONGEST_NAME = 13;
const WIDEST_WEIGHT = 84;
const CHARACTER_WIDTH = 7.6; // about

/**
 * @typedef {object} Content
 * @property {string[]} names
 * @property {number[]} w
 * @property {number} threshold
 * @property {number[]} [x] absent when no row is being looked at, as are the next two
 * @property {number} [sum]
 * @property {string} [output]
 */

/** @param {number} x @param {number} y @param {string} text @param {string} [style] */
function label(x, y, text, style) {
  return svg("text", { x, y, class: style && `ss-${style}` }, text);
}

/** @param {SVGElement} text @param {number} room */
function squeezed(text, room) {
  if (CHARACTER_WIDTH * (text.textContent?.length ?? 0) > room) {
    text.setAttribute("textLength", String(room));
    text.setAttribute("lengthAdjust", "spacingAndGlyphs");
  }
  return text;
}

/** A weight, on a patch that interrupts its wire. @param {number} x @param {number} y @param {string} text */
function weightLabel(x, y, text) {
  const width = Math.min(CHARACTER_WIDTH * text.length, WIDEST_WEIGHT);
  return [
    svg("rect", { class: "ss-patch", x: x - width / 2, y: y - 9, width, height: 18 }),
    squeezed(label(x, y, text, "weight"), WIDEST_WEIGHT),
  ];
}

/** @param {number} x @param {number} width @param {string} title @param {string} symbol @param {string} value */
function box(x, width, title, symbol, value) {
  return [
    svg("rect", { x: x - width / 2, y: MIDDLE - 27, width, height: 54, rx: 12 }),
    label(x, MIDDLE - 40, title, "label"),
    label(x, MIDDLE - 11, symbol),
    squeezed(label(x, MIDDLE + 12, value), width - 12),
  ];
}

/** @param {Content} content */
function inputs({ names, x, w }) {
  const count = Math.min(names.length, MOST_INPUTS);
  const heaviest = Math.max(...w.map(Math.abs)) || 1;
  return names.slice(0, count).flatMap((name, j) => {
    const y = MIDDLE + (j - (count - 1) / 2) * Math.min(64, (HEIGHT - 6) / count) + 5;
    if (j === MOST_INPUTS - 1 && names.length > MOST_INPUTS) return [label(50, y - 5, "⋮")];
    const shown = name.length > LONGEST_NAME ? `…${name.slice(1 - LONGEST_NAME)}` : name;
    return [
      svg("path", {
        d: `M84 ${y}H110L192 ${MIDDLE}`,
        "stroke-width": 1 + (3 * Math.abs(w[j])) / heaviest,
      }),
      svg("rect", { x: 16, y: y - 10, width: 68, height: 20, rx: 10 }),
      label(50, y - 19, shown, "label"),
      label(50, y, x ? short(x[j]) : "x"),
      ...weightLabel(130, y + (MIDDLE - y) * 0.2, `× ${short(w[j])}`),
    ];
  });
}

/** @param {PanelSpec} spec @returns {Panel} */
export function neuronPanel({ labels, symbols }) {
  const drawing = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}` });
  return {
    element: html("div", { class: "ss-neuron" }, drawing),
    /** @param {Content} content */
    show(content) {
      const { sum, threshold, output } = content;
      const arrow = (/** @type {number} */ tip) =>
        svg("path", { d: `M${tip - 16} ${MIDDLE}h16m-6 -5l6 5l-6 5` });
      drawing.replaceChildren(
        ...inputs(content),
        ...box(228, 76, labels[0], symbols[0], sum === undefined ? "" : short(sum)),
        arrow(282),
        ...box(327, 90, labels[1], symbols[1], `θ = ${short(threshold)}`),
        arrow(388),
        ...box(414, 52, labels[2], symbols[2], output ?? ""),
      );
    },
  };
}
