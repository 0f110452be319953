/** Adding, dragging and deleting points on a plot. The server retrains on each change. */

/** @import { Context, Point, Swatch, View } from "../types.js" */
import { button, clamp, html, svg } from "../dom.js";
import { markerPath, swatch } from "../icons.js";
import { recall, remember } from "../tab.js";
import { text } from "../templates.js";

const REACH = 11; // pixels
const ERASER = -1;

/** @typedef {[number, number, number]} Drawn x, y and class, in the table's own units */

/**
 * @typedef {object} Spec
 * @property {Drawn[]} points
 * @property {number} most
 * @property {Swatch[]} classes
 * @property {Point[]} corners for each axis, two values in the table's units …
 * @property {Point[]} shown … and the same two in the plot's units, which may be standardised
 * @property {number[]} decimals
 */

/** @param {number} value @param {Point} from @param {Point} to */
function rescale(value, [a, b], [c, d]) {
  return c + ((value - a) / (b - a)) * (d - c);
}

/** @param {Spec} spec @param {Context} context @param {() => View} view */
export function pointEditor(spec, { board, memory, send }, view) {
  // The browser's copy is the newest: the viewer may click faster than the server answers, or
  // while it is away. The tab holds those points over a reload.
  const served = String(spec.points);
  const unsent = !memory.subject.drawing && JSON.parse(recall("drawn") || "{}")[served];
  memory.subject.drawing ??= { points: unsent || spec.points, past: [], tool: 0 };
  /** @type {{points: Drawn[], past: Drawn[][], tool: number}} */
  const state = memory.subject.drawing;
  const surface = svg("svg", { class: "ss-surface", "data-testid": "drawing" });
  const toolbar = html("div", {
    class: "ss-tools",
    role: "group",
    "aria-label": text(board, ["drawAs"]),
  });

  /** @param {Drawn} point @returns {Point} */
  const pixelOf = ([x, y]) => [
    view().x(rescale(x, spec.corners[0], spec.shown[0])),
    view().y(rescale(y, spec.corners[1], spec.shown[1])),
  ];

  /** @param {PointerEvent} event @returns {Point} */
  function pointer({ clientX, clientY }) {
    const { left, top, width, height } = surface.getBoundingClientRect();
    return [clamp(clientX - left, 0, width), clamp(clientY - top, 0, height)];
  }

  /** @param {Point} pixel @param {number} label @returns {Drawn} */
  function pointAt(pixel, label) {
    const [x, y] = view()
      .dataAt(pixel)
      .map((value, axis) =>
        Number(rescale(value, spec.shown[axis], spec.corners[axis]).toFixed(spec.decimals[axis])),
      );
    return [x, y, label];
  }

  /** The place of the point under the pointer, or −1. @param {Point} pixel */
  function nearest([x, y]) {
    const distances = state.points.map(pixelOf).map(([px, py]) => Math.hypot(px - x, py - y));
    const least = Math.min(...distances);
    return least <= REACH ? distances.indexOf(least) : -1;
  }

  /** @param {Drawn[] | undefined} points @param {boolean} undoable */
  function commit(points, undoable = true) {
    if (!points || String(points) === String(state.points)) return;
    if (undoable) state.past.push(state.points);
    state.points = points;
    showTools();
    showUnsent();
    holdUnsent();
    sendPoints();
  }

  const sendPoints = () => send({ kind: "draw", points: state.points }, "toEnd");
  const isAhead = () => String(state.points) !== served;
  const holdUnsent = () =>
    remember("drawn", isAhead() && JSON.stringify({ [served]: state.points }));

  /** @param {Drawn} point */
  function marker(point) {
    const { shape, color } = spec.classes[point[2]];
    return svg("path", { d: markerPath(shape, ...pixelOf(point), 7), fill: color });
  }

  /** The points that the plot does not have yet. @param {Drawn[]} held under the pointer */
  function showUnsent(...held) {
    const plotted = new Set(spec.points.map(String));
    const points = [...state.points.filter((point) => !plotted.has(String(point))), ...held];
    surface.replaceChildren(...points.map(marker));
  }

  const undo = () => commit(state.past.pop(), false);

  /** @param {PointerEvent} down */
  function press(down) {
    const found = nearest(pointer(down));
    if (down.button === 2 || state.tool === ERASER)
      return commit(state.points.filter((_, i) => i !== found));
    if (down.button !== 0 || (found < 0 && state.points.length >= spec.most)) return;
    const label = found < 0 ? state.tool : state.points[found][2];
    let point = found < 0 ? pointAt(pointer(down), label) : state.points[found];
    const done = new AbortController();
    const move = (/** @type {PointerEvent} */ event) => {
      point = pointAt(pointer(event), label);
      showUnsent(point);
    };
    const release = () => {
      done.abort();
      commit(found < 0 ? [...state.points, point] : state.points.with(found, point));
    };
    const cancel = () => {
      done.abort();
      showUnsent();
    };
    showUnsent(point);
    surface.addEventListener("pointermove", move, { signal: done.signal });
    // On the window, because a new board may replace the surface before the button comes up.
    addEventListener("pointerup", release, { signal: done.signal });
    addEventListener("pointercancel", cancel, { signal: done.signal });
  }

  function showTools() {
    /** @param {number} tool @param {(Node | string)[]} content */
    const toolButton = (tool, ...content) => {
      const onclick = () => {
        state.tool = tool;
        for (const each of toolbar.querySelectorAll("[aria-pressed]")) {
          each.setAttribute("aria-pressed", String(each.getAttribute("value") === String(tool)));
        }
      };
      return button(
        { value: tool, "aria-pressed": String(state.tool === tool), onclick },
        ...content,
      );
    };
    toolbar.replaceChildren(
      ...spec.classes.map((label, k) => toolButton(k, swatch(label), label.name)),
      toolButton(ERASER, text(board, ["erase"])),
      button(
        { onclick: undo, disabled: state.past.length === 0, style: "margin-left:auto" },
        text(board, ["undo"]),
      ),
      button(
        { onclick: () => commit([]), disabled: state.points.length === 0 },
        text(board, ["clear"]),
      ),
    );
  }

  /** @param {KeyboardEvent} event */
  function onKey({ key, ctrlKey, metaKey, target }) {
    if (key === "z" && (ctrlKey || metaKey) && !(target instanceof HTMLInputElement)) undo();
  }

  surface.addEventListener("pointerdown", press);
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
  const closing = new AbortController();
  const { signal } = closing;
  document.addEventListener("keydown", onKey, { signal });
  document.addEventListener("ss-connected", () => isAhead() && sendPoints(), { signal });
  showTools();
  holdUnsent();
  if (unsent) sendPoints();
  return { surface, toolbar, destroy: () => closing.abort() };
}
