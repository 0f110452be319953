/** Writes a looping GIF89a. Each frame has its own palette, and holds only the pixels that change. */

const UNCHANGED = 255; // the transparent index, after the palette's colours
const CLEAR = 256;
const END = 257;
const MOST_CODES = 4096;
const BLOCK = 255;

const ascii = (/** @type {string} */ text) => [...new TextEncoder().encode(text)];
const word = (/** @type {number} */ value) => [value & 255, value >> 8];
const channels = (/** @type {number} */ color) => [0, 8, 16].map((bits) => (color >> bits) & 255);

export class Gif {
  /** @type {Uint32Array} */
  before = new Uint32Array();

  /** @param {number} width @param {number} height */
  constructor(width, height) {
    this.size = [...word(width), ...word(height)];
    const screen = [...ascii("GIF89a"), ...this.size, 0x70, 0, 0];
    const loop = [0x21, 0xff, 11, ...ascii("NETSCAPE2.0"), 3, 1, 0, 0, 0];
    this.parts = [Uint8Array.from([...screen, ...loop])];
  }

  /** @param {ImageData} image @param {number} milliseconds */
  add(image, milliseconds) {
    const [pixels, before] = [new Uint32Array(image.data.buffer), this.before];
    /** @type {Map<number, number>} */
    const counts = new Map();
    for (let i = 0; i < pixels.length; i++) {
      if (pixels[i] !== before[i]) counts.set(pixels[i], (counts.get(pixels[i]) ?? 0) + 1);
    }
    const { palette, indexOf } = quantised(counts);
    const indices = new Uint8Array(pixels.length).fill(UNCHANGED);
    for (let i = 0; i < pixels.length; i++) {
      if (pixels[i] !== before[i]) indices[i] = indexOf.get(pixels[i]) ?? 0;
    }
    this.before = pixels;

    // 5: keep the last frame beneath, and let it through. 0x87: a palette of 256 follows.
    const control = [0x21, 0xf9, 4, 5, ...word(Math.round(milliseconds / 10)), UNCHANGED, 0];
    const descriptor = [0x2c, 0, 0, 0, 0, ...this.size, 0x87];
    const bytes = [...control, ...descriptor, ...palette, 8];
    const data = compressed(indices);
    for (let at = 0; at < data.length; at += BLOCK) {
      const block = data.slice(at, at + BLOCK);
      bytes.push(block.length, ...block);
    }
    this.parts.push(Uint8Array.from([...bytes, 0]));
  }

  finish() {
    return new Blob([...this.parts, Uint8Array.of(0x3b)], { type: "image/gif" });
  }
}

/**
 * Keep adding the colour that is worst served so far. Flat areas stay exact, and rare colours survive.
 * @param {Map<number, number>} counts how many pixels have each colour
 */
function quantised(counts) {
  const colors = [...counts].map(([color, count]) => {
    const [r, g, b] = channels(color);
    return { color, r, g, b, count, error: 1e6, index: 0 };
  });
  const palette = new Uint8Array(3 * 256);
  for (let index = 0; index < Math.min(UNCHANGED, colors.length); index++) {
    const { r, g, b } = colors.reduce((p, q) => (q.error * q.count > p.error * p.count ? q : p));
    palette.set([r, g, b], 3 * index);
    for (const each of colors) {
      const error = (each.r - r) ** 2 + (each.g - g) ** 2 + (each.b - b) ** 2;
      if (error >= each.error) continue;
      each.error = error;
      each.index = index;
    }
  }
  return { palette, indexOf: new Map(colors.map(({ color, index }) => [color, index])) };
}

/** LZW as GIF has it: codes that grow from 9 to 12 bits, lowest bit first. @param {Uint8Array} indices */
function compressed(indices) {
  /** @type {number[]} */
  const bytes = [];
  const longer = new Uint16Array(MOST_CODES << 8); // by a code and the index that follows it
  let [next, width, pending, bits] = [END + 1, 9, 0, 0];

  /** @param {number} code */
  function write(code) {
    pending |= code << bits;
    for (bits += width; bits >= 8; bits -= 8) {
      bytes.push(pending & 255);
      pending >>= 8;
    }
    if (next >= 1 << width && next < MOST_CODES) width++;
  }

  write(CLEAR);
  let code = indices[0];
  for (let i = 1; i < indices.length; i++) {
    const key = (code << 8) | indices[i];
    if (longer[key]) {
      code = longer[key];
      continue;
    }
    write(code);
    code = indices[i];
    if (next < MOST_CODES) longer[key] = next++;
    else {
      write(CLEAR);
      longer.fill(0);
      [next, width] = [END + 1, 9];
    }
  }
  write(code);
  write(END);
  return bits ? [...bytes, pending] : bytes;
}
