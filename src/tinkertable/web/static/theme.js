// Chooses light or dark. It is no module, so that it runs before anything is painted.

{
  const dark = matchMedia("(prefers-color-scheme: dark)");
  /** @param {unknown} choice */
  const apply = (choice) => {
    const system = dark.matches ? "dark" : "light";
    document.documentElement.dataset.theme =
      choice === "dark" || choice === "light" ? choice : system;
  };
  let choice = "auto";
  try {
    choice = JSON.parse(localStorage.getItem("tinkertable.theme") ?? "null");
  } catch {
    // Storage is forbidden, so the system decides.
  }
  apply(choice);
  dark.addEventListener("change", () => apply(choice));
  addEventListener("tinkertable-theme", (event) => {
    choice = /** @type {CustomEvent} */ (event).detail;
    apply(choice);
  });
}
