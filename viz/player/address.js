/** Keeps the address bar equal to the settings plus the player's position. */

/** @import { Position } from "./types.js" */

// Browsers throttle pages that rewrite their address many times a second.
const DELAY_MS = 120;

export class Address {
  link = "";
  /** @type {Position} */
  position = {};
  path = location.pathname;
  timer = 0;

  /** @param {string} link the settings, as a query string */
  setLink(link) {
    this.link = link;
    this.path = location.pathname;
    this.write();
  }

  /** @param {Position} position */
  setPosition(position) {
    this.position = position;
    if (!this.timer) this.timer = setTimeout(() => this.write(), DELAY_MS);
  }

  write() {
    clearTimeout(this.timer);
    this.timer = 0;
    if (location.pathname !== this.path) return; // the viewer has gone to another page
    const query = [this.link, String(new URLSearchParams(this.position))].filter(Boolean).join("&");
    history.replaceState(history.state, "", `${this.path}?${query}`);
  }
}
