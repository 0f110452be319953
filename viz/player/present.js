/** Presenting: the player alone on the whole screen, in large type. */

/**
 * The player covers the window, and the document takes the full screen where the browser allows it.
 * The player cannot take it: a lesson moves it from page to page, and a move ends a full screen.
 * @param {HTMLElement} page
 */
export function togglePresenting(page) {
  if (page.matches(".ss-presenting")) return stopPresenting(page);
  page.classList.add("ss-presenting");
  document.onfullscreenchange = () =>
    page.classList.toggle("ss-presenting", Boolean(document.fullscreenElement));
  document.documentElement.requestFullscreen?.().catch(() => {});
}

/** @param {HTMLElement} page */
export function stopPresenting(page) {
  if (!page.matches(".ss-presenting")) return;
  page.classList.remove("ss-presenting");
  if (document.fullscreenElement) document.exitFullscreen();
}
