/** The exports that only a browser can make: pictures of what the player shows. */

/** @import { Player } from "../player.js" */
/** @import { Made } from "./run.js" */
import { animation } from "./animation.js";
import { pngPicture, svgPicture } from "./picture.js";
import { Run } from "./run.js";

/** @type {Record<string, (run: Run) => Promise<Made>>} */
const MAKERS = { svg: svgPicture, png: pngPicture, gif: animation };

/** @param {string} kind @param {Player} player @param {Record<string, string>} words */
export function make(kind, player, words) {
  return MAKERS[kind](new Run(player, words));
}
