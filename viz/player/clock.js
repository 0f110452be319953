/** Playing: moves a player on at its source's pace, gliding from each step to the next. */

/** @import { Player } from "./player.js" */

const GLIDE_SHARE = 0.7; // of the time that a step is shown

export class Clock {
  speed = 1;
  animation = 0;

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
  }

  toggle() {
    if (!this.animation) return this.start();
    this.stop();
    this.player.draw(); // a glide may have stopped halfway
  }

  start() {
    const { player } = this;
    const atEnd = () => player.step === player.source.steps() - 1;
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    player.show(atEnd() ? 0 : player.step + 1);
    let [shownFor, then, gliding] = [0, performance.now(), true];
    const tick = (/** @type {number} */ now) => {
      this.animation = requestAnimationFrame(tick);
      const passed = Math.max(0, now - then) * this.speed;
      if (!player.waiting) shownFor += passed / player.source.pace();
      then = now;
      if (shownFor >= 1 && !atEnd()) {
        player.show(player.step + 1);
        [shownFor, gliding] = [0, true];
      }
      if (player.waiting && player.host.missing) this.stop();
      if (player.waiting) return;
      const part = calm ? 1 : Math.min(1, shownFor / GLIDE_SHARE);
      const moving = gliding && player.source.glide?.(player.step, part);
      if (moving) player.stage.show(moving);
      gliding = Boolean(moving) && part < 1;
      if (atEnd() && !gliding) this.stop();
    };
    player.controls.setPlaying(true);
    tick(then);
  }

  stop() {
    if (this.animation) this.player.controls.setPlaying(false);
    cancelAnimationFrame(this.animation);
    this.animation = 0;
  }
}
