/** The Streamlit component for a plot under the player. It is drawn once it is scrolled to. */

/** @import { Context, Panel, PanelSpec } from "./types.js" */
import { html } from "./dom.js";
import { plotPanel } from "./panels/plot.js";

/** A plot that has no marks and takes no clicks needs nothing from a player. */
const NO_PLAYER = /** @type {Context} */ ({});

const element = html("div", { class: "ss-player ss-chart", "data-testid": "chart" });

/** @type {Panel | undefined} */
let panel;
/** @type {PanelSpec} */
let spec;

const inView = new IntersectionObserver((entries) => {
  if (!entries.at(-1)?.isIntersecting) return;
  inView.disconnect();
  panel?.destroy?.();
  panel = plotPanel(spec, NO_PLAYER);
  element.replaceChildren(panel.element);
  panel.show({});
});

/** @param {{parentElement: HTMLElement, data: PanelSpec}} component */
export function mount({ parentElement, data }) {
  spec = data;
  if (element.parentElement !== parentElement) parentElement.append(element);
  inView.observe(element);
}
