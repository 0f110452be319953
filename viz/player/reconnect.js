/** Noticing that the server is back, which Streamlit itself does not act on. */

const STATE = "data-test-connection-state";

/** @param {() => void} reconnected */
export function whenReconnected(reconnected) {
  const app = document.querySelector(`[${STATE}]`);
  if (!app) return;
  const changed = () => app.getAttribute(STATE) === "CONNECTED" && reconnected();
  new MutationObserver(changed).observe(app, { attributeFilter: [STATE] });
}
