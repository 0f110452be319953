/** The worked solution as a page to print, set by the player's own panels. */

/** @import { Context } from "../types.js" */
/** @import { Made, Run } from "./run.js" */
import { html } from "../dom.js";
import { KINDS } from "../stage.js";
import { sentence } from "../templates.js";
import { page } from "./page.js";
import { addressOf } from "./snapshot.js";
import { solution } from "./solution.js";
import { idleContext, Studio } from "./studio.js";

const ON_PAPER = { text: "#1c2029", background: "#fff", primary: "#6247e5" };

/** @param {Run} run @returns {Promise<Made>} */
export async function printable(run) {
  const { board } = run;
  const { title, subtitle, note, last, sections } = solution(run);
  const frame = run.frame(last);
  const picture = await Studio.with(run, ON_PAPER, (studio) => studio.still(frame));
  const context = idleContext(board);
  const body = html(
    "main",
    { class: "ss-player ss-solution" },
    html("button", { type: "button" }, run.words.print),
    html("h1", {}, title),
    html("p", {}, subtitle),
    note && html("p", { class: "ss-notice" }, note),
    html("img", { src: addressOf(picture), alt: run.heading(frame) }),
    ...sections.map((section) =>
      html(
        "section",
        {},
        html("h2", {}, section.heading),
        html("p", {}, ...section.sentence.flatMap((words) => [sentence(board, words), " "])),
        ...section.blocks.flatMap((block) => set(block, context)),
      ),
    ),
  );
  const script = "<script>document.querySelector('button').onclick = () => print()</script>";
  const blob = await page(`${title} · ${run.title}`, [body.outerHTML, script]);
  return { blob, ending: "-solution.html", note };
}

/** @param {import("./solution.js").Block} block @param {Context} context */
function set({ spec, content }, context) {
  const { element, show } = KINDS[spec.kind](spec, context);
  show(content);
  for (const part of [element, ...element.children]) {
    part.classList.remove("ss-scrolls", "ss-large");
    part.removeAttribute("tabindex");
  }
  return [spec.kind === "table" && content.heading && html("h3", {}, content.heading), element];
}
