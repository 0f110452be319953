/** The frame of an exported page, which carries its own styles and may load nothing. */

import { html } from "../dom.js";

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; img-src data:";

/** One of the server's own files. @param {URL | string} address */
export async function fetched(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response.text();
}

/** @param {string} title @param {string[]} body as HTML */
export async function page(title, body) {
  const styles = await fetched(new URL("../../styles.css", import.meta.url));
  const start = `<!doctype html>
<html class="ss-file" lang="${document.documentElement.lang}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<link rel="icon" href="data:,">
${html("title", {}, title).outerHTML}
<style>${styles}</style>
<body>`;
  return new Blob([start, ...body, "</body></html>\n"], { type: "text/html" });
}
