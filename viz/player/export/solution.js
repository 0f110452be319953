/** Gathers the worked solution: each step's sentence, tables and working, in reading order. */

/** @import { PanelSpec, Sheet, TreeNode, Words } from "../types.js" */
/** @import { Run } from "./run.js" */
import { text } from "../templates.js";

const MOST_STEPS = 200;
const MOST_LINES = 4000;
const MOST_ROWS = 30;
const MOST_COLUMNS = 12; // that fit across a page

/**
 * @typedef {{spec: PanelSpec, content: any}} Block what a table or a working panel shows
 * @typedef {{heading: string, sentence: Words[], blocks: Block[]}} Section
 */

/** @param {Run} run */
export function solution(run) {
  const [start, end] = run.held();
  let [first, sections] = [start, sectionsFrom(run, start, end)];
  if (first + sections.length <= run.step) {
    [first, sections] = [run.step, sectionsFrom(run, run.step, end)];
  }
  const last = first + sections.length - 1;
  const choices = run.source.choices().map(({ label, value, options }) => {
    return `${label}: ${options.find((option) => option.value === value)?.label}`;
  });
  return {
    title: run.words.solution,
    subtitle: [run.title, run.words.problem, ...choices].filter(Boolean).join(" · "),
    note: sections.length < run.source.steps() ? run.say("cut", run.span(first, last)) : "",
    last,
    sections: withoutRepeats(run, sections),
  };
}

/** As many steps as fit. @param {Run} run @param {number} first @param {number} last */
function sectionsFrom(run, first, last) {
  /** @type {Section[]} */
  const sections = [];
  let lines = 0;
  for (let step = first; step <= last; step++) {
    if (sections.length === MOST_STEPS || lines > MOST_LINES) break;
    const frame = run.frame(step);
    const blocks = blocksAt(run, step);
    for (const { content } of blocks) lines += (content.lines ?? content.rows).length;
    sections.push({ heading: run.heading(frame), sentence: frame.sentence, blocks });
  }
  return sections;
}

/** @param {Run} run @param {number} step @returns {Block[]} */
function blocksAt(run, step) {
  const frame = run.frame(step);
  const { board } = run;
  const isLast = step === run.source.steps() - 1;
  return board.columns.flatMap((areas) => {
    const shown = Object.entries(areas).filter(([area]) => !frame.hide?.includes(area));
    const owner = shown.flatMap(([, names]) => names).find((name) => board.panels[name].heading);
    return shown.flatMap(([, names]) =>
      names.flatMap((name) => {
        const spec = board.panels[name];
        const content = frame.panels[name] ?? spec.content;
        if (!content || name === "path") return [];
        if (name === "gram" && step > 0) return [];
        if (spec.grows)
          return isLast ? [{ spec, content: { ...content, heading: spec.title } }] : [];
        if (spec.stored) return step === 0 ? trainingRows(spec, content) : [];
        if (spec.kind === "working") return workings(run, step, name, content);
        if (spec.kind === "tree" && !areas.picture?.includes(name)) return branches(spec, content);
        if (spec.kind !== "table" || !content.rows.length) return [];
        const heading = owner && `${board.panels[owner].heading} · ${spec.title}`;
        return [{ spec, content: { ...shortened(run, content), heading } }];
      }),
    );
  });
}

/**
 * The root's rows, if all are listed: the table that the exercise starts from.
 * @param {PanelSpec} spec @param {{rows: any[], footer?: Words}} content @returns {Block[]}
 */
function trainingRows(spec, { rows, footer }) {
  if (footer || spec.columns.length > MOST_COLUMNS) return [];
  const plain = rows.map(({ stored, cells = [] }) => ({
    class: spec.stored[stored].class,
    cells: [...spec.stored[stored].cells, ...cells],
  }));
  return [{ spec, content: { rows: plain, footer: "" } }];
}

/**
 * A tree that the picture does not show, such as a round's stump, with a line for each leaf.
 * @param {PanelSpec} spec @param {{sheet: string, grown: number}} content @returns {Block[]}
 */
function branches(spec, { sheet, grown }) {
  const { nodes } = /** @type {Sheet} */ (spec.sheets[sheet]);
  if (grown < 0) return [];
  /** @type {(node: TreeNode) => string[]} */
  const way = ({ parent, edge }) =>
    parent === null ? [] : [...way(nodes[parent]), `${nodes[parent].title}: ${edge}`];
  const lines = nodes
    .filter((_, place) => !nodes.some(({ parent }) => parent === place))
    .map((leaf) => [...way(leaf), `${leaf.title} (${leaf.fold ?? leaf.detail})`].join(" → "));
  return [{ spec: { ...spec, kind: "working" }, content: { heading: spec.title, lines } }];
}

/** @param {Run} run @param {{rows: any[], footer?: Words}} content */
function shortened(run, { rows, footer = "" }) {
  const count = rows.length - MOST_ROWS;
  const notes = [count > 0 ? run.say("moreRows", { count }) : "", text(run.board, footer)];
  return {
    rows: rows.slice(0, MOST_ROWS).map(({ pick, event, ...row }) => row),
    footer: notes.join(" ").trim(),
  };
}

/**
 * The working of every feature at a node. What they all start with is written once.
 * @param {Run} run @param {number} step @param {string} name @param {any} content @returns {Block[]}
 */
function workings(run, step, name, content) {
  const spec = run.board.panels[name];
  /** @type {unknown[]} */
  const picks = Reflect.get(run.frame(step), "picks") ?? [];
  if (picks.length < 2) return [{ spec, content }];
  const all = picks.map((_, pick) => run.frame(step, pick).panels[name] ?? content);
  /** @type {Words[]} */
  const lines = all[0].lines;
  const differs = lines.findIndex((line, i) =>
    all.some((each) => JSON.stringify(each.lines[i]) !== JSON.stringify(line)),
  );
  const shared = differs < 0 ? lines.length : differs;
  return [
    { lines: lines.slice(0, shared) },
    ...all.map((each) => ({ ...each, lines: each.lines.slice(shared) })),
  ].map((each) => ({ spec, content: each }));
}

/** Where no step says anything new, as on the Compare page, one is enough. @param {Run} run @param {Section[]} sections */
function withoutRepeats(run, sections) {
  const [{ sentence, blocks }] = sections;
  const said = (/** @type {Section} */ each) =>
    JSON.stringify([each.sentence, each.blocks.map(({ content }) => content)]);
  const first = said(sections[0]);
  const isStill = sections.length > 1 && sections.every((each) => said(each) === first);
  return isStill ? [{ heading: run.words.root, sentence, blocks }] : sections;
}
