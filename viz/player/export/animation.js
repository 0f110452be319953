/** The run as an animated GIF, each frame with its sentence. */

/** @import { Made, Run } from "./run.js" */
import { Gif } from "./gif.js";
import { painted } from "./snapshot.js";
import { HEIGHT, Studio, WIDTH } from "./studio.js";

const MOST_FRAMES = 60;
const FRAME_MS = { least: 1200, most: 3000, last: 5000 };
const WHOLE_MS = 45_000;

/** @param {Run} run @returns {Promise<Made>} */
export async function animation(run) {
  const [first, last] = run.held();
  const count = Math.min(MOST_FRAMES, last - first + 1);
  const frames = Array.from({ length: count }, (_, i) =>
    run.frame(first + Math.round((i * (last - first)) / Math.max(1, count - 1))),
  );
  const pace = Math.max(FRAME_MS.least, Math.min(FRAME_MS.most, WHOLE_MS / count));
  const gif = new Gif(WIDTH, HEIGHT);
  await Studio.with(run, run.colors, async (studio) => {
    studio.reserveWords(frames);
    for (const [i, frame] of frames.entries()) {
      const brush = await painted(await studio.slide(frame), 1);
      gif.add(brush.getImageData(0, 0, WIDTH, HEIGHT), i === count - 1 ? FRAME_MS.last : pace);
    }
  });
  const isWhole = count === run.source.steps();
  const note = isWhole ? "" : run.say("sampled", { ...run.span(first, last), shown: count });
  return { blob: gif.finish(), ending: ".gif", note };
}
