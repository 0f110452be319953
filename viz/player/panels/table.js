/** A table whose rows change by step: the scores of the features, or the rows in a node. */

/** @import { Context, Panel, PanelSpec, Values, Words } from "../types.js" */
import { html } from "../dom.js";
import { swatch } from "../icons.js";
import { text } from "../templates.js";

const ALWAYS_FITTING = 5; // columns

/**
 * @typedef {object} Row
 * @property {Words[]} [cells]
 * @property {number} [stored] takes its first cells from the panel's `stored` rows
 * @property {string} [tone]
 * @property {number} [bar] from 0 to 1, drawn in the column that has `bar`
 * @property {number} [class] drawn in the column that has `swatch`
 * @property {number} [pick] what clicking the row selects
 * @property {Values} [event] what clicking the row tells the server
 */

/** @typedef {{title: string, number?: boolean, bar?: boolean, swatch?: boolean}} Column */

/**
 * @typedef {object} Content
 * @property {Row[]} rows
 * @property {number} [picked]
 * @property {number} [accent] the column to highlight
 * @property {Words} [footer]
 */

/** @param {PanelSpec} spec @param {Context} context @returns {Panel} */
export function tablePanel(spec, context) {
  const { board } = context;
  /** @type {Column[]} */
  const columns = spec.columns;
  const headings = columns.map(({ title, number }) =>
    html("th", { scope: "col", class: number && "ss-number", title }, title),
  );
  const head = html("thead", {}, html("tr", {}, ...headings));
  const body = html("tbody");
  const footer = html("div", { class: "ss-caption" });
  const scroller = html(
    "div",
    { class: "ss-scrolls", tabindex: 0 },
    html("table", {}, head, body),
    footer,
  );
  const element = html("div", { class: "ss-table", "data-testid": spec.testid }, scroller);

  /** @param {Row} given @param {Content} content */
  function tableRow(given, { picked, accent }) {
    /** @type {Row} */
    const stored = given.stored === undefined ? {} : spec.stored[given.stored];
    const row = { ...stored, ...given };
    const cells = [...(stored.cells ?? []), ...(given.cells ?? [])].map((words, i) => {
      const [shown, column] = [text(board, words), columns[i]];
      const classes = [
        column.number && "ss-number",
        column.bar && "ss-bar",
        i === accent && "ss-accent",
      ];
      return html(
        "td",
        {
          class: classes.filter(Boolean).join(" "),
          title: shown,
          style: column.bar && `--bar:${row.bar ?? 0}`,
        },
        column.swatch && row.class !== undefined && swatch(board.classes[row.class]),
        shown,
      );
    });
    const line = html("tr", { class: row.tone && `ss-${row.tone}` }, ...cells);
    const { pick, event } = row;
    if (pick !== undefined) makeClickable(line, pick === picked, () => context.pick(pick));
    else if (event) makeClickable(line, false, () => context.send(event));
    return line;
  }

  /** @type {Row[] | undefined} */
  let lastRows;
  return {
    element,
    /** @param {Content} content */
    show(content) {
      const focused = [...body.children].indexOf(/** @type {Element} */ (document.activeElement));
      head.hidden = content.rows.length === 0;
      body.replaceChildren(...content.rows.map((row) => tableRow(row, content)));
      footer.textContent = text(board, content.footer ?? "");
      /** @type {HTMLElement | undefined} */ (body.children[focused])?.focus();
      if (content.rows !== lastRows && scroller.scrollTop) scroller.scrollTop = 0;
      lastRows = content.rows;
      const accented = headings[content.accent ?? -1];
      if (accented && columns.length > ALWAYS_FITTING) {
        scroller.scrollLeft =
          accented.offsetLeft + accented.offsetWidth + 40 - scroller.clientWidth;
      }
    },
  };
}

/** @param {HTMLElement} line @param {boolean} current @param {() => void} act */
function makeClickable(line, current, act) {
  line.tabIndex = 0;
  line.setAttribute("aria-current", String(current));
  line.addEventListener("click", act);
  line.addEventListener("keydown", (event) => event.key === "Enter" && act());
}
