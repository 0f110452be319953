/** A figure drawn once by Plotly, between two layers of marks that are redrawn at each step. */

/** @import { Context, Figure, Mark, Panel, PanelSpec, Values, Words } from "../types.js" */
import { html, svg } from "../dom.js";
import { text } from "../templates.js";
import { legend, watchSize, zoomButtons } from "./chrome.js";
import { pointEditor } from "./editor.js";
import { drawFigure, loadPlotly, plotly, viewOf, zoomFigure } from "./figure.js";
import { MARKS, UNDERNEATH } from "./marks.js";

/**
 * @typedef {object} Content
 * @property {Mark[]} [marks]
 * @property {Figure} [figure] replaces the panel's own figure
 * @property {Words} [absent] said when the boundary is not in view
 * @property {number} [step] picks those of the panel's own marks that last `from` one step `until` another
 * @property {Values} [fetch] the figure is not on the board, and this asks for it
 * @property {Words} [empty] said in place of a figure
 */

/** @param {PanelSpec} spec @param {Context} context @returns {Panel} */
export function plotPanel(spec, context) {
  const { board } = context;
  const [under, over] = [0, 1].map(() => svg("svg", { class: "ss-marks", "aria-hidden": "true" }));
  const graph = html("div", { class: "ss-graph" });
  const note = html("div", { class: "ss-plot-note" });
  const key = html("div", { class: "ss-legend" });
  const canvas = html("div", { class: "ss-canvas" }, under, graph, over, note);
  const editor = spec.editor && pointEditor(spec.editor, context, () => view);
  if (editor) canvas.append(editor.surface);
  const movable = Boolean(spec.movable) && !editor;
  const element = html(
    "div",
    { class: "ss-plot" },
    html(
      "div",
      { class: "ss-toolbar" },
      key,
      movable && zoomButtons(context, (factor) => zoomFigure(graph, factor), redraw),
    ),
    editor?.toolbar,
    canvas,
    spec.caption && html("div", { class: "ss-caption", title: spec.caption }, spec.caption),
  );

  /** @type {Content} */
  let content = {};
  /** @type {Figure | undefined} */
  let drawn;
  /** @type {ReturnType<typeof viewOf>} */
  let view;
  let size = "";
  const sizeNow = () => `${canvas.clientWidth}×${canvas.clientHeight}`;

  function redraw() {
    if (!element.isConnected) return;
    const figure = content.figure ?? spec.figure;
    element.classList.toggle("ss-blank", !figure);
    if (figure && !plotly()) return void loadPlotly().then(redraw);
    if (figure !== drawn) key.replaceChildren(...legend(figure?.legend ?? []));
    drawn = figure;
    size = sizeNow();
    if (figure) {
      const first = !("_fullLayout" in graph);
      drawFigure(graph, figure, movable);
      if (first) listen(graph);
    }
    drawMarks();
  }

  /** @param {any} plot */
  function listen(plot) {
    plot.on("plotly_afterplot", drawMarks);
    plot.on("plotly_relayouting", drawMarks);
    plot.on("plotly_click", (/** @type {any} */ { points: [{ curveNumber, pointNumber }] }) => {
      const { go, set } = drawn?.series[curveNumber].clicks?.[pointNumber] ?? {};
      if (go !== undefined) context.go(go);
      if (set) context.send({ kind: "set", settings: set }, "toEnd");
    });
  }

  function drawMarks() {
    if (!drawn) {
      note.textContent = text(board, content.fetch ? ["loading"] : (content.empty ?? ""));
      return;
    }
    view = viewOf(graph);
    const { step = 0 } = content;
    /** @type {Mark[]} */
    const lasting = spec.marks ?? [];
    const current = lasting.filter(({ from, until = Infinity }) => from <= step && step < until);
    for (const layer of [under, over]) {
      const marks = [...current, ...(content.marks ?? [])].filter(
        ({ kind }) => UNDERNEATH.has(kind) === (layer === under),
      );
      layer.style.cssText = `left:${view.left}px;top:${view.top}px;width:${view.width}px;height:${view.height}px`;
      layer.replaceChildren(...marks.flatMap((mark) => MARKS[mark.kind](mark, view)));
    }
    if (editor) editor.surface.style.cssText = over.style.cssText;
    const { absent } = content;
    note.textContent = absent && !over.querySelector(".ss-mark-after") ? text(board, absent) : "";
  }

  const stopWatching = watchSize(canvas, () => sizeNow() !== size && redraw());
  return {
    element,
    show(next) {
      content = next ?? {};
      if (content.fetch) context.fetch(content.fetch);
      if (drawn && drawn === (content.figure ?? spec.figure)) drawMarks();
      else redraw();
    },
    destroy() {
      stopWatching();
      editor?.destroy();
      plotly()?.purge(graph);
    },
  };
}
