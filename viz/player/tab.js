/** How the screen is set up, and how far practice has come. It outlasts a reload, and belongs to this tab alone. */

/** @typedef {"hiding" | "presenting" | "revealed" | "drawn" | `attempt-${string}`} Name */

export function isReloaded() {
  return performance
    .getEntriesByType("navigation")
    .some((each) => Reflect.get(each, "type") === "reload");
}

/** @param {Name} name */
export function recall(name) {
  try {
    return sessionStorage.getItem(`splitstep-${name}`) ?? "";
  } catch {
    return ""; // A sandboxed frame has no storage.
  }
}

/** @param {Name} name @param {string | boolean} value */
export function remember(name, value) {
  try {
    sessionStorage.setItem(`splitstep-${name}`, String(value || ""));
  } catch {}
}
