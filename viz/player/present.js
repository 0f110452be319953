/** Presenting: the player alone on the whole screen, in large type. */

/**
 * Where the browser refuses the full screen, as on some phones, the window is filled instead.
 * @param {HTMLElement} page
 */
export function togglePresenting(page) {
  if (!page.classList.toggle("ss-presenting")) {
    if (document.fullscreenElement) document.exitFullscreen();
    return;
  }
  page.onfullscreenchange = () =>
    page.classList.toggle("ss-presenting", Boolean(document.fullscreenElement));
  page.requestFullscreen?.().catch(() => {});
}
