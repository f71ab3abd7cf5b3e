// Stepping through a game's moves: its keys, its buttons, and drawing no faster than frames come.

import { t } from "../i18n.js";
import { Button } from "../ui/controls.js";
import { attempt } from "../ui/toasts.js";
import { h } from "../vendor/preact.js";
import { useLayoutEffect, useRef } from "../vendor/preact-hooks.js";

/** @type {Record<string, number>} how many moves each key goes on by */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/**
 * Takes the keys that step, unless a field or the board has a use for them.
 * @param {(step: number) => void} onStep
 */
export function useStepKeys(onStep) {
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      const taken = /** @type {Element} */ (event.target).closest(
        "input, select, dialog, .layout-board",
      );
      if (taken || !STEPS[event.key] || event.altKey || event.metaKey) return;
      event.preventDefault();
      onStep(STEPS[event.key]);
    };
    // Capturing comes before the board, which takes whatever keys are left.
    addEventListener("keydown", onKey, true);
    return () => removeEventListener("keydown", onKey, true);
  });
}

/** @param {{to: "first" | "back" | "forward" | "last", onStep: (step: number) => void}} props */
export function StepButton({ to, onStep }) {
  const onClick = () => onStep({ first: -Infinity, back: -1, forward: 1, last: Infinity }[to]);
  return h(Button, { icon: to, class: "quiet square", onClick }, t(`replay.${to}`));
}

/**
 * An effect that waits for its last run to end, and is skipped if a newer one is due by then. So
 * however fast a slider moves, one frame is asked for at a time, and the last wish wins.
 * @param {(outdated: AbortSignal) => Promise<unknown>} effect
 * @param {unknown[]} inputs
 */
export function useSerialEffect(effect, inputs) {
  const queue = useRef(Promise.resolve(true));
  useLayoutEffect(() => {
    const outdated = new AbortController();
    const { signal } = outdated;
    queue.current = queue.current.then(() => signal.aborted || attempt(() => effect(signal)));
    return () => outdated.abort();
  }, inputs);
}
