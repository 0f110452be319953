/** Makes one export of what the player shows, and hands it to the browser to save. */

/** @import { Made } from "./run.js" */
import { html } from "../dom.js";
import { Player } from "../player.js";
import { animation } from "./animation.js";
import { markdown } from "./markdown.js";
import { offline } from "./offline.js";
import { pngPicture, svgPicture } from "./picture.js";
import { printable } from "./printable.js";
import { Run } from "./run.js";

const KEEP_MS = 60_000; // for the browser to read the file

/** @type {Record<string, (run: Run) => Promise<Made>>} */
const MAKERS = {
  html: offline,
  svg: svgPicture,
  png: pngPicture,
  gif: animation,
  print: printable,
  markdown,
};

/**
 * @param {string} kind @param {string} page @param {Record<string, string>} words
 * @returns {Promise<string>} what to tell the viewer
 */
export async function save(kind, page, words) {
  const player = Player.current;
  if (!player || player.waiting) return words.notReady;
  const run = new Run(player, words);
  const { blob, ending, note = "" } = await MAKERS[kind](run);
  const name = `splitstep-${page}${ending}`;
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
  return `${run.say("saved", { name })} ${note}`;
}
