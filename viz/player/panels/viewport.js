/** Panning and zooming a drawing, and keeping one part of it in view. */

import { clamp } from "../dom.js";

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

const USUAL_TYPE = 15; // pixels; when presenting the type is larger, and the drawing may be too
const MARGIN = 10;
const LARGEST_FIT = 1.45;
/** A drawing that would have to be smaller than this to fit is shown in part. */
const SMALLEST_READABLE = 0.84;
/** To keep the boxes that it follows in view, the view draws back this far at most. */
const FARTHEST = 0.52;
const DRAG_PIXELS = 4;

export class Viewport {
  x = 0;
  y = 0;
  scale = 1;
  /** Once the viewer has zoomed, following no longer changes the scale. */
  zoomed = false;
  size = { width: 1, height: 1 };
  room = { width: 1, height: 1, type: USUAL_TYPE };

  /** @param {HTMLElement} frame @param {SVGGElement} drawing @param {number} smallest @param {number} largest */
  constructor(frame, drawing, smallest = SMALLEST_READABLE, largest = LARGEST_FIT) {
    this.largest = largest;
    this.smallest = smallest;
    this.frame = frame;
    this.drawing = drawing;
    frame.addEventListener("pointerdown", (event) => this.drag(event));
    frame.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        const { left, top } = frame.getBoundingClientRect();
        this.zoom(Math.exp(-event.deltaY / 400), event.clientX - left, event.clientY - top);
      },
      { passive: false },
    );
  }

  /** The scale at which the whole drawing just fits. */
  get fitting() {
    const { room, size } = this;
    return Math.min(
      (this.largest * this.room.type) / USUAL_TYPE,
      (room.width - 2 * MARGIN) / size.width,
      (room.height - 2 * MARGIN) / size.height,
    );
  }

  /** The whole drawing if that is readable, or else a readable part. */
  get usual() {
    return this.fitting >= this.smallest ? this.fitting : this.smallest + 0.1;
  }

  /** @param {number} scale */
  centre(scale) {
    this.scale = scale;
    this.x = (this.room.width - this.size.width * scale) / 2;
    this.y = Math.max(MARGIN, (this.room.height - this.size.height * scale) / 2);
  }

  measure() {
    this.room = {
      width: this.frame.clientWidth,
      height: this.frame.clientHeight,
      type: Number.parseFloat(getComputedStyle(this.frame).fontSize),
    };
  }

  /** Start afresh, for a new drawing or a new amount of room. @param {{width: number, height: number}} size */
  reset(size) {
    this.size = size;
    this.centre(this.zoomed ? this.scale : this.usual);
  }

  fit() {
    this.zoomed = true;
    this.centre(this.fitting);
    this.apply(true);
  }

  /** Move just enough to show each box in turn; the last matters most. @param {Box[]} boxes @param {boolean} smooth */
  follow(boxes, smooth) {
    const { room } = this;
    if (!this.zoomed) {
      const width =
        Math.max(...boxes.map((box) => box.right)) - Math.min(...boxes.map((box) => box.left));
      const height =
        Math.max(...boxes.map((box) => box.bottom)) - Math.min(...boxes.map((box) => box.top));
      const holding = Math.min(
        (room.width - 2 * MARGIN) / width,
        (room.height - 2 * MARGIN) / height,
      );
      const scale = clamp(holding, Math.min(FARTHEST, this.usual), this.usual);
      if (scale !== this.scale) this.centre(scale);
    }
    const { scale } = this;
    for (const { left, right, top, bottom } of boxes) {
      this.x = clamp(this.x, MARGIN - left * scale, room.width - MARGIN - right * scale);
      this.y = clamp(this.y, MARGIN - top * scale, room.height - MARGIN - bottom * scale);
    }
    this.apply(smooth);
  }

  /** @param {number} factor */
  zoom(factor, aroundX = this.room.width / 2, aroundY = this.room.height / 2) {
    const change = clamp(this.scale * factor, Math.min(0.2, this.fitting), 3) / this.scale;
    this.x = aroundX + (this.x - aroundX) * change;
    this.y = aroundY + (this.y - aroundY) * change;
    this.scale *= change;
    this.zoomed = true;
    this.apply(false);
  }

  /** @param {PointerEvent} start */
  drag(start) {
    const [x, y] = [this.x - start.clientX, this.y - start.clientY];
    const done = new AbortController();
    const move = (/** @type {PointerEvent} */ { clientX, clientY, pointerId }) => {
      if (Math.hypot(clientX - start.clientX, clientY - start.clientY) < DRAG_PIXELS) return;
      this.frame.setPointerCapture(pointerId); // so that letting go is not a click on a node
      [this.x, this.y] = [x + clientX, y + clientY];
      this.apply(false);
    };
    addEventListener("pointermove", move, { signal: done.signal });
    for (const end of ["pointerup", "pointercancel"]) {
      addEventListener(end, () => done.abort(), { signal: done.signal });
    }
  }

  /** @param {boolean} smooth */
  apply(smooth) {
    this.drawing.classList.toggle("ss-smooth", smooth);
    this.drawing.style.transform = `translate(${this.x}px, ${this.y}px) scale(${this.scale})`;
  }
}
