/** A tree that is laid out whole and revealed node by node, so that nothing ever moves. */

/** @import { Context, Panel, PanelSpec, Sheet, TreeNode } from "../types.js" */
import { button, html, svg } from "../dom.js";
import { legend, watchSize, zoomButtons } from "./chrome.js";
import { edgeTo, FOLD_HEIGHT, LABEL_HEIGHT, nodeParts } from "./tree-node.js";
import { Viewport } from "./viewport.js";

/**
 * @typedef {object} Content
 * @property {string} sheet which of the panel's `sheets` to draw
 * @property {number} grown the nodes up to this step are decided
 * @property {number | null} active the step of the node to highlight
 */

/** @param {PanelSpec} spec @param {Context} context @returns {Panel} */
export function treePanel(spec, context) {
  const { board } = context;
  const drawing = svg("g");
  const canvas = html("div", { class: "ss-canvas" }, svg("svg", {}, drawing));
  const viewport = new Viewport(canvas, drawing, spec.smallest);
  const back = html("div");
  const element = html(
    "div",
    { class: "ss-tree", "data-testid": "tree" },
    html(
      "div",
      { class: "ss-toolbar" },
      spec.heading && html("b", {}, spec.heading),
      back,
      html("div", { class: "ss-legend" }, ...legend(spec.legend ?? [])),
      zoomButtons(
        context,
        (factor) => viewport.zoom(factor),
        () => viewport.fit(),
      ),
    ),
    canvas,
  );

  /** @type {Sheet} */
  let sheet;
  /** @type {Content} */
  let content;
  /** @type {{node: TreeNode, edge: SVGElement, group: SVGElement}[]} */
  let drawn = [];

  function build() {
    drawn = sheet.nodes.map((node) => {
      const group = svg(
        "g",
        { class: "ss-node", "data-node": node.step, transform: `translate(${node.x} ${node.y})` },
        ...nodeParts(node, node, sheet, board.classes),
      );
      // A folded node opens on its first child, which is on the next sheet.
      group.addEventListener("click", ({ target }) => {
        const opens =
          node.fold &&
          (content.active === node.step || /** @type {Element} */ (target).matches(".ss-fold"));
        context.go(node.step + (opens ? 1 : 0));
      });
      const edge = edgeTo(node, sheet);
      for (const part of spec.lit?.[node.step] ? [edge, group] : []) {
        part.classList.add("ss-lit");
        part.style.setProperty("--level", String(node.y / sheet.height));
      }
      return { node, group, edge };
    });
    drawing.replaceChildren(...drawn.map(({ edge }) => edge), ...drawn.map(({ group }) => group));
    const { up } = sheet;
    back.replaceChildren(
      up
        ? button({ class: "ss-up", title: up.text, onclick: () => context.go(up.step) }, up.text)
        : "",
    );
    viewport.reset(sheet);
  }

  /** @param {TreeNode} node */
  function stateOf(node) {
    if (node.step <= content.grown) return "decided";
    return node.parent === null || sheet.nodes[node.parent].step <= content.grown
      ? "waiting"
      : "hidden";
  }

  /** @param {boolean} smooth */
  function follow(smooth) {
    const place = sheet.nodes.findIndex((node) => node.step === content.active);
    const active = sheet.nodes[Math.max(0, place)];
    const parent = active.parent === null ? [] : [sheet.nodes[active.parent]];
    const children = sheet.nodes.filter((node) => node.parent === place).reverse();
    const boxes = [...parent, ...children, active].map((node) => {
      const half = Math.max(node.width, node.edgeWidth) / 2;
      const top = node.y - (node.edge ? LABEL_HEIGHT : 0);
      return {
        left: node.x - half,
        right: node.x + half,
        top,
        bottom: node.y + sheet.boxHeight + (node.fold ? FOLD_HEIGHT : 0),
      };
    });
    viewport.follow(boxes, smooth);
  }

  const stopWatching = watchSize(canvas, () => {
    const { width, height } = viewport.room;
    if (!sheet || (width === canvas.clientWidth && height === canvas.clientHeight)) return;
    viewport.reset(sheet);
    follow(false);
  });

  return {
    element,
    /** @param {Content} next */
    show(next) {
      content = next;
      const sameSheet = sheet === spec.sheets[content.sheet];
      sheet = spec.sheets[content.sheet];
      if (!sameSheet) build();
      for (const { node, edge, group } of drawn) {
        const state = stateOf(node);
        if (group.dataset.state !== state) edge.dataset.state = group.dataset.state = state;
        group.classList.toggle("ss-active", node.step === content.active);
      }
      follow(sameSheet);
    },
    destroy: stopWatching,
  };
}
