// Tells a browser that is too old so. It is ES5 and no module, so that any browser can read it.

(function () {
  /** The features that came last to Chrome (111), Firefox (121) and Safari (16.4), in that order. */
  function isRecent() {
    try {
      return (
        CSS.supports("color", "color-mix(in srgb, red, blue)") &&
        CSS.supports("selector(:has(a))") &&
        new RegExp("(?<=a)b").test("ab")
      );
    } catch (_) {
      return false;
    }
  }

  if (isRecent()) return;
  /** @type {HTMLElement} */ (document.getElementById("page")).hidden = true;
  /** @type {HTMLElement} */ (document.getElementById("old-browser")).hidden = false;
})();
