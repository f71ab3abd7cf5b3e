// A handful of paper hexagons, thrown when someone at this screen wins.

import { h } from "../vendor/preact.js";
import { useLayoutEffect, useRef, useState } from "../vendor/preact-hooks.js";

const PIECES = 36;
const COLOURS = ["#d8392f", "#2f9e55", "#2f72d6", "#f08a24", "#f2cb2e", "#8a43b8"];

export function Confetti() {
  const [styles, setStyles] = useState(() => Array.from({ length: PIECES }, randomStyle));
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const falling = ref.current?.getAnimations({ subtree: true }) ?? [];
    Promise.allSettled(falling.map(({ finished }) => finished)).then(() => setStyles([]));
  }, []);
  const pieces = styles.map((style) => h("i", { style }));
  return pieces.length > 0 && h("div", { ref, class: "confetti", "aria-hidden": true }, pieces);
}

/** @type {(_: unknown, index: number) => Record<string, string>} */
const randomStyle = (_, index) => ({
  background: COLOURS[index % COLOURS.length],
  "--across": `${(Math.random() - 0.5) * 80}vw`,
  "--up": `${-25 - Math.random() * 55}vh`,
  "--spin": `${(Math.random() - 0.5) * 4}turn`,
  animationDelay: `${Math.random() * 0.3}s`,
});
