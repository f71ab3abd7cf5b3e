// A handful of paper hexagons, thrown when someone at this screen wins.

import { el } from "../dom.js";

const PIECES = 36;
const COLOURS = ["#d8392f", "#2f9e55", "#2f72d6", "#f08a24", "#f2cb2e", "#8a43b8"];

/** @param {HTMLElement} place */
export function throwConfetti(place) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const pieces = Array.from({ length: PIECES }, (_, index) => {
    const style = {
      background: COLOURS[index % COLOURS.length],
      "--across": `${(Math.random() - 0.5) * 80}vw`,
      "--up": `${-25 - Math.random() * 55}vh`,
      "--spin": `${(Math.random() - 0.5) * 4}turn`,
      "animation-delay": `${Math.random() * 0.3}s`,
    };
    return el("i", { style });
  });
  const shower = el("div", { class: "confetti", "aria-hidden": true }, pieces);
  place.append(shower);
  const falling = shower.getAnimations({ subtree: true }).map(({ finished }) => finished);
  Promise.allSettled(falling).then(() => shower.remove());
}
