/** The row of export buttons. What makes the files is loaded only when one is clicked. */

import { button, html, svg } from "../dom.js";

/**
 * @typedef {object} Data
 * @property {string} page
 * @property {Record<string, [string, string]>} buttons each export's label and hint
 * @property {Record<string, string>} words
 */

const row = html("div", { class: "ss-export-row" });
const status = html("div", { class: "ss-aside", role: "status" });
const element = html("div", { "data-testid": "exports" }, row, status);
let shown = "";

/** @param {{parentElement: HTMLElement, data: Data}} component */
export function mount({ parentElement, data }) {
  if (element.parentElement !== parentElement) parentElement.append(element);
  if (shown === JSON.stringify(data)) return;
  shown = JSON.stringify(data);
  status.textContent = "";
  row.replaceChildren(
    ...Object.entries(data.buttons).map(([kind, [label, title]]) =>
      button({ title, value: kind, onclick: () => run(kind, data) }, icon(), label),
    ),
  );
}

function icon() {
  const d = "M11 4h2v8.2l2.6-2.6L17 11l-5 5-5-5 1.4-1.4 2.6 2.6zM4 15h2v3h12v-3h2v5H4z";
  return svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d }));
}

/** @param {string} kind @param {Data} data */
async function run(kind, { page, words }) {
  if (row.ariaBusy === "true") return;
  row.ariaBusy = "true";
  status.textContent = words.busy;
  try {
    const { save } = await import("./save.js");
    status.textContent = await save(kind, page, words);
  } catch (error) {
    console.error(error);
    status.textContent = words.failed;
  } finally {
    row.ariaBusy = "false";
  }
}
