/** The drawing of one node, with the edge that leads to it. Graphviz has already placed it. */

/** @import { NodeLook, Sheet, Swatch, TreeNode } from "../types.js" */
import { svg } from "../dom.js";

export const LABEL_HEIGHT = 21;
export const FOLD_HEIGHT = 18;
const INSET = 7;

/** @param {TreeNode} node @param {Sheet} sheet */
export function edgeTo(node, sheet) {
  if (node.parent === null) return svg("g");
  const parent = sheet.nodes[node.parent];
  const d = `M${parent.x} ${parent.y + sheet.boxHeight - 2}L${node.x} ${node.y - LABEL_HEIGHT}`;
  return svg("path", { d, class: "ss-edge", "stroke-width": 1.3 + 4.5 * node.share });
}

/**
 * A node that waits for its step. Neither its tooltip nor its width tells what it will become.
 * @param {TreeNode} node @param {Sheet} sheet @param {Swatch[]} classes
 */
export function waitingParts(node, sheet, classes) {
  const blank = { ...node, width: node.waitingWidth, own: false, fold: undefined };
  const look = { ...node, title: "?", detail: node.waiting, hint: node.waiting, color: null };
  return nodeParts(blank, look, sheet, classes);
}

/** @param {TreeNode} node @param {NodeLook} look @param {Sheet} sheet @param {Swatch[]} classes */
export function nodeParts(node, look, sheet, classes) {
  const { width, edge, edgeWidth } = node;
  const box = { x: -width / 2, width, height: sheet.boxHeight, rx: 7 };
  const label = { x: -edgeWidth / 2, y: 1 - LABEL_HEIGHT, width: edgeWidth, height: 18, rx: 9 };
  let filled = 0;
  const bar = look.shares.map((share, k) => {
    const x = INSET - width / 2 + filled * (width - 2 * INSET);
    filled += share;
    return (
      share > 0 &&
      svg("rect", {
        x,
        y: 24,
        width: share * (width - 2 * INSET),
        height: 7,
        fill: classes[k].color,
      })
    );
  });
  const detailY = look.shares.length ? 41 : 37;
  return [
    svg("title", {}, look.hint),
    edge &&
      svg(
        "g",
        { class: "ss-edge-label" },
        svg("title", {}, node.edgeHint),
        svg("rect", label),
        svg("text", { y: 10 - LABEL_HEIGHT }, edge),
      ),
    node.fold && svg("rect", { ...box, height: box.height + FOLD_HEIGHT, class: "ss-flap" }),
    svg("rect", { ...box, class: "ss-box" }),
    look.color &&
      svg("rect", {
        ...box,
        class: "ss-tint",
        fill: look.color,
        "fill-opacity": 0.08 + 0.3 * look.strength,
      }),
    svg("rect", { ...box, class: "ss-outline" }),
    ...bar,
    svg("text", { y: 13, class: "ss-node-title" }, look.title),
    svg("text", { y: detailY, class: "ss-node-detail" }, look.detail),
    node.own && svg("text", { x: width / 2 + 1, y: -1, class: "ss-own" }, "✎"),
    node.fold && svg("text", { y: sheet.boxHeight + FOLD_HEIGHT / 2, class: "ss-fold" }, node.fold),
  ].filter((part) => part instanceof SVGElement);
}
