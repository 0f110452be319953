/**
 * Copies what an element shows into one plain SVG, with no style sheet and no HTML inside, so that
 * slide and drawing programs can read it too.
 */

import { svg } from "../dom.js";

/** @typedef {{markup: string, width: number, height: number}} Snapshot */

const PAINT = [
  ...["fill", "fill-opacity", "stroke", "stroke-opacity", "stroke-width", "stroke-dasharray"],
  ...["stroke-linecap", "stroke-linejoin"],
];
const TYPE = ["font-size", "font-weight", "text-anchor"];
const UNSEEN = "title, .draglayer, .hoverlayer, .zoomlayer";
const DROPPED = /^(class|style|data-.*|aria-.*|xmlns.*)$/;
const ASCENT = 0.81; // of a line's box, above its baseline

/** @param {HTMLElement} root @param {string} paper @returns {Snapshot} */
export function snapshot(root, paper) {
  const origin = root.getBoundingClientRect();
  const [width, height] = [Math.ceil(origin.width), Math.ceil(origin.height)];
  const { fontFamily } = getComputedStyle(root);
  const picture = svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": fontFamily },
    svg("rect", { width, height, fill: paper }),
  );

  /** @param {DOMRect} box */
  const placed = (box) => ({
    x: rounded(box.x - origin.x),
    y: rounded(box.y - origin.y),
    width: rounded(box.width),
    height: rounded(box.height),
  });

  /** @param {Element} element */
  function add(element) {
    const style = getComputedStyle(element);
    if (style.display === "none" || style.visibility === "hidden") return;
    const box = placed(element.getBoundingClientRect());
    if (element instanceof SVGSVGElement) {
      const viewBox = element.getAttribute("viewBox");
      picture.append(svg("svg", { ...box, viewBox }, ...[...element.children].flatMap(copied)));
      return;
    }
    if (element.matches(".ss-plot-note")) {
      const [fill, stroke] = [style.backgroundColor, style.borderColor].map(plain);
      picture.append(svg("rect", { ...box, rx: 12, fill, stroke }));
    }
    for (const child of element.childNodes) {
      if (child instanceof Element) add(child);
      if (!(child instanceof Text)) continue;
      const type = { "font-size": style.fontSize, "font-weight": style.fontWeight };
      for (const line of linesOf(child)) {
        const { x, y, height } = placed(line.box);
        const at = { x, y: rounded(y + ASCENT * height) };
        picture.append(svg("text", { ...at, ...type, fill: plain(style.color) }, line.text));
      }
    }
  }

  add(root);
  // XML has no way to write most control characters.
  const markup = new XMLSerializer().serializeToString(picture).replace(/[^\P{Cc}\t\n]/gu, "");
  return { markup, width, height };
}

/** Part of a drawing, with its looks written out as attributes. @param {Node} node @returns {Node[]} */
function copied(node) {
  if (!(node instanceof SVGElement)) return [node.cloneNode()];
  const style = getComputedStyle(node);
  if (style.display === "none" || node.matches(UNSEEN)) return [];
  const copy = /** @type {SVGElement} */ (node.cloneNode());
  for (const name of copy.getAttributeNames()) if (DROPPED.test(name)) copy.removeAttribute(name);
  copy.append(...[...node.childNodes].flatMap(copied));
  const isGroup = node.matches("g, defs, clipPath");
  if (isGroup && !copy.firstChild) return [];
  const isText = node.matches("text, tspan");
  for (const name of isGroup ? [] : isText ? [...PAINT, ...TYPE] : PAINT) {
    if (name.startsWith("stroke") && style.stroke === "none") continue;
    copy.setAttribute(name, plain(style.getPropertyValue(name)));
  }
  if (style.opacity !== "1") copy.setAttribute("opacity", style.opacity);
  if (node.style.transform) copy.setAttribute("transform", style.transform);
  // Few programs know `dominant-baseline` or `paint-order`.
  if (isText && style.dominantBaseline === "central") copy.setAttribute("dy", "0.35em");
  if (!isText || style.stroke === "none") return [copy];
  const front = /** @type {SVGElement} */ (copy.cloneNode(true));
  front.setAttribute("stroke", "none");
  return [copy, front];
}

/** A text as the browser has broken it into lines. @param {Text} node */
function linesOf(node) {
  /** @type {{text: string, box: DOMRect}[]} */
  const lines = [];
  const range = new Range();
  let at = 0;
  for (const character of node.data) {
    range.setStart(node, at);
    at += character.length;
    range.setEnd(node, at);
    const [box, line] = [range.getBoundingClientRect(), lines.at(-1)];
    if (line && box.y < line.box.y + line.box.height / 2) line.text += character;
    else if (character.trim()) lines.push({ text: character, box });
  }
  return lines;
}

/** A mixed colour in the old notation; anything else as it is. @param {string} value */
function plain(value) {
  const mixed = value.match(/^color\(srgb (\S+) (\S+) ([^\s)]+)/);
  if (!mixed) return value;
  return `rgb(${mixed.slice(1).map((part) => Math.round(255 * Number(part)))})`;
}

/** @param {number} value */
function rounded(value) {
  return Math.round(value * 10) / 10;
}

/** @param {Snapshot} picture */
function addressOf({ markup }) {
  return `data:image/svg+xml;charset=utf-8,${encodeURIComponent(markup)}`;
}

/** @param {Snapshot} picture @param {number} scale pixels for each of the picture's own */
export async function painted(picture, scale) {
  const image = new Image();
  image.src = addressOf(picture);
  await image.decode();
  const [width, height] = [picture.width, picture.height].map((side) => Math.floor(side * scale));
  const brush = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!brush) throw new Error("The browser refused a canvas");
  brush.drawImage(image, 0, 0, width, height);
  return brush;
}
