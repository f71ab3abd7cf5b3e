// The table's sounds, synthesised: knocks on wood, and a small marimba.

import { readStored, writeStored } from "../storage.js";

/** @import { Sound } from "../types.js" */

/**
 * Each note is its pitch in hertz, its start and length in seconds, and its loudness.
 * @type {Record<Sound, [number, number, number, number][]>}
 */
// biome-ignore format: a tune to a line
const TUNES = {
  tap: [[880, 0, 0.04, 0.08]],
  place: [[196, 0, 0.1, 0.34], [610, 0, 0.04, 0.16]],
  score: [[784, 0, 0.18, 0.1]],
  bonus: [[523, 0, 0.25, 0.14], [659, 0.08, 0.25, 0.14], [784, 0.16, 0.25, 0.14], [1047, 0.24, 0.5, 0.14]],
  turn: [[587, 0, 0.3, 0.12], [880, 0.11, 0.45, 0.12]],
  refuse: [[175, 0, 0.12, 0.22], [147, 0.11, 0.18, 0.22]],
  end: [[392, 0, 0.5, 0.15], [523, 0.15, 0.5, 0.15], [659, 0.3, 0.5, 0.15], [784, 0.45, 1.2, 0.13], [523, 0.45, 1.2, 0.1]],
};

// A wooden bar rings at its pitch and, briefly, two octaves above.
const OVERTONES = [
  { pitch: 1, share: 1 },
  { pitch: 4, share: 0.25 },
];

/** @type {AudioContext | undefined} */
let audio;

// Browsers let a page make sound only once it has been touched.
for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, wake, { capture: true });

/** @returns {boolean} */
export function isMuted() {
  return readStored("muted", false);
}

/** @param {boolean} muted */
export function setMuted(muted) {
  writeStored("muted", muted);
  wake();
  sound("turn");
}

/** @param {Sound} name */
export function sound(name) {
  if (!audio || isMuted()) return;
  for (const [hertz, start, length, loudness] of TUNES[name]) {
    for (const { pitch, share } of OVERTONES) {
      strike(audio, hertz * pitch, audio.currentTime + start, length * share, loudness * share);
    }
  }
}

function wake() {
  if (isMuted() || !("AudioContext" in window)) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/**
 * @param {AudioContext} context
 * @param {number} hertz
 * @param {number} start
 * @param {number} length
 * @param {number} loudness
 */
function strike(context, hertz, start, length, loudness) {
  // Notes given to a sleeping context would all ring together when it woke.
  if (context.state !== "running") return;
  const [bar, volume] = [context.createOscillator(), context.createGain()];
  bar.frequency.value = hertz;
  volume.gain.setValueAtTime(0, start);
  volume.gain.linearRampToValueAtTime(loudness, start + 0.003);
  volume.gain.exponentialRampToValueAtTime(0.0005, start + length);
  bar.connect(volume).connect(context.destination);
  bar.start(start);
  bar.stop(start + length);
}
