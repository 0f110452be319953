/** Starts the player in an exported file, where there is no server to ask. */

/** @import { Board, Position } from "../types.js" */
import { html } from "../dom.js";
import { loadPlotly, opensOnPlot, supplier } from "../panels/figure.js";
import { Player } from "../player.js";
import { withoutServer } from "./run.js";

const NOTICE_MS = 5000;

/**
 * @param {{board: Board, position: Position, hiding: boolean, notes: string[], words: Record<string, string>}} run
 * @param {() => Promise<string>} plotlySource
 */
export async function start({ board: whole, position, hiding, notes, words }, plotlySource) {
  const board = withoutServer(whole);
  board.templates.loading = words.absent;
  supplier.run = async () => document.head.append(html("script", {}, await plotlySource()));
  if (opensOnPlot(board)) await loadPlotly();

  const notices = html("div", { class: "ss-notices" }, ...notes.map(notice));
  const refusal = notice(words.needsApp);
  const page = html("main", { class: "ss-page ss-playing" }, notices);
  document.body.append(page);
  const player = new Player(page, board, position, {
    missing: words.missing,
    moved() {},
    send({ kind }) {
      // Nothing will arrive, so the player must not wait for it.
      [player.next, player.fetching] = [undefined, false];
      if (kind === "fetch") return;
      notices.append(refusal);
      setTimeout(() => refusal.remove(), NOTICE_MS);
    },
  });
  if (hiding) player.setHiding(true);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => player.load(board));
}

/** @param {string} words */
function notice(words) {
  return html("div", { class: "ss-notice", role: "status" }, words);
}
