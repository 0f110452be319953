/** The arithmetic of a step: formulas, with notes between them. */

/** @import { Context, Panel, PanelSpec, Phrase, Words } from "../types.js" */
import { html, morph } from "../dom.js";
import { formula, isFormula, sentence } from "../templates.js";

/** @param {PanelSpec} spec @param {Context} context @returns {Panel} */
export function workingPanel(spec, { board }) {
  const element = html("div", {
    class: `ss-working ss-scrolls ${spec.large ? "ss-large" : ""}`,
    "data-testid": spec.testid,
    tabindex: 0,
  });
  /** @type {Map<string, boolean>} */
  const isTight = new Map();
  return {
    element,
    /** @param {{heading?: Words, lines: Words[]}} content */
    show({ heading, lines }) {
      morph(element, [
        heading ? html("div", { class: "ss-heading" }, sentence(board, heading)) : "",
        ...lines.map((line) =>
          isFormula(board, line)
            ? formula(board, /** @type {Phrase} */ (line))
            : html("div", { class: "ss-remark" }, sentence(board, line)),
        ),
      ]);
      // Measuring lays the page out, so steps that have the same lines keep the same size.
      const shape = String([
        lines.map((line) => Array.isArray(line) && line[0]),
        element.querySelectorAll("math").length,
        innerWidth,
        innerHeight,
      ]);
      if (!isTight.has(shape)) {
        element.classList.remove("ss-tight");
        isTight.set(shape, element.scrollHeight > element.clientHeight);
      }
      element.classList.toggle("ss-tight", isTight.get(shape));
    },
  };
}
