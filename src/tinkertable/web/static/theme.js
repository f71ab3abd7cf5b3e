// Chooses light or dark. It is no module, so that it runs before anything is painted.

{
  const dark = matchMedia("(prefers-color-scheme: dark)");
  /** @param {unknown} wish */
  const light = (wish) => {
    const system = dark.matches ? "dark" : "light";
    document.documentElement.dataset.theme = wish === "dark" || wish === "light" ? wish : system;
  };
  let wish = "auto";
  try {
    wish = JSON.parse(localStorage.getItem("tinkertable.theme") ?? "null");
  } catch {
    // Storage is forbidden, so the system decides.
  }
  light(wish);
  dark.addEventListener("change", () => light(wish));
  addEventListener("tinkertable-theme", (event) => {
    wish = /** @type {CustomEvent} */ (event).detail;
    light(wish);
  });
}
