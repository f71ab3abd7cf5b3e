// Keeps the keyboard's focus in a part of the page whose controls come and go.

import { useLayoutEffect, useRef } from "../vendor/preact-hooks.js";

/**
 * Gives a ref for that part. When a render removes the focused control, the focus goes to the one
 * with the same text, or else to the first.
 */
export function useKeepFocus() {
  const ref = useRef(/** @type {any} */ (null));
  const focused = ref.current?.contains(document.activeElement) && document.activeElement;
  useLayoutEffect(() => {
    if (!focused || focused.isConnected || !ref.current) return;
    const controls = [...ref.current.querySelectorAll("a, button, input, select, summary")];
    const next = controls.find((each) => each.textContent === focused.textContent) ?? controls[0];
    next?.focus({ preventScroll: true });
  });
  return ref;
}
