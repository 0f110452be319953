/** The worked solution as Markdown, with its formulas in LaTeX. */

/** @import { Board, Phrase, Words } from "../types.js" */
/** @import { Made, Run } from "./run.js" */
/** @import { Block } from "./solution.js" */
import { isFormula, text } from "../templates.js";
import { latex } from "./latex.js";
import { solution } from "./solution.js";

/** @param {Run} run @returns {Promise<Made>} */
export async function markdown(run) {
  const { board } = run;
  const { title, subtitle, note, sections } = solution(run);
  const paragraphs = [
    `# ${literal(title)}`,
    literal(subtitle),
    note && `> ${literal(note)}`,
    ...sections.flatMap(({ heading, sentence, blocks }) => [
      `## ${literal(heading)}`,
      literal(sentence.map((words) => text(board, words)).join(" ")),
      ...blocks.flatMap((block) => (block.spec.kind === "table" ? table : working)(board, block)),
    ]),
  ];
  const blob = new Blob([paragraphs.filter(Boolean).join("\n\n"), "\n"], { type: "text/markdown" });
  return { blob, ending: "-solution.md", note };
}

/** Markdown that shows just this text, on one line. @param {string} words */
function literal(words) {
  return words
    .replace(/\s+/g, " ")
    .trim()
    .replace(/[\\`*_[\]<>&|$~^#]|^[-+]/g, "\\$&")
    .replace(/^(\d+)([.)] )/, "$1\\$2");
}

/** @param {Board} board @param {Block} block */
function working(board, { content: { heading, lines } }) {
  return [
    heading && `### ${literal(text(board, heading))}`,
    ...lines.map((/** @type {Words} */ line) =>
      isFormula(board, line)
        ? `$$\n${latex(board, /** @type {Phrase} */ (line))}\n$$`
        : literal(text(board, line)),
    ),
  ];
}

/** @param {Board} board @param {Block} block */
function table(board, { spec, content: { heading, rows, footer } }) {
  /** @type {{title: string, number?: boolean}[]} */
  const columns = spec.columns;
  /** @param {{cells: Words[], tone?: string}} row */
  const cellsOf = ({ cells, tone }) =>
    cells
      .map((cell) => literal(text(board, cell)))
      .map((cell) => (cell && tone === "chosen" ? `**${cell}**` : cell));
  const lines = [
    columns.map(({ title }) => literal(title)),
    columns.map(({ number }) => (number ? "---:" : "---")),
    ...rows.map(cellsOf),
  ];
  return [
    heading && `### ${literal(heading)}`,
    lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n"),
    literal(footer),
  ];
}
