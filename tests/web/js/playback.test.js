// The order and pace in which a live table's states reach the board.

import assert from "node:assert/strict";
import { test } from "node:test";
import { importApp, settle } from "./browser.js";

const { Playback } = await importApp("table/playback.js");

localStorage.setItem("tinkertable.pace", '"instant"');

/** Two people who take turns, after so many moves. This browser holds the given seats. */
function stateAfter(moves, held = [0]) {
  const log = Array.from({ length: moves }, (_, index) => ({ seat: index % 2, move: `m${index}` }));
  const seats = ["Ada", "Bo"].map((name) => ({ name, person: true, bot: null }));
  return {
    table: { number: moves, to_move: moves % 2, seats, notices: [] },
    tokens: new Map(held.map((seat) => [seat, "token"])),
    frames: held.map((seat) => ({ seat, log, choices: seat === moves % 2 ? {} : null })),
    log,
  };
}

async function playbackOf(states, game = {}) {
  const frames = [];
  const board = { game: { module: {}, ...game }, show: async (frame) => frames.push(frame) };
  const playback = new Playback(board, new AbortController().signal, () => {});
  for (const state of states) playback.add(state);
  await settle();
  return { playback, frames };
}

test("every state is animated in order, and only the latest takes input", async () => {
  const { frames } = await playbackOf([1, 2, 3, 4].map((moves) => stateAfter(moves)));
  const shown = frames.map(({ log, fresh, choices }) => [log.length, fresh, Boolean(choices)]);
  assert.deepEqual(shown, [
    [1, 0, false],
    [2, 1, false],
    [3, 1, false],
    [4, 1, true],
  ]);
});

test("a change that leaves the game alone does not redraw the board", async () => {
  assert.equal((await playbackOf([stateAfter(2), stateAfter(2)])).frames.length, 1);
});

test("a hint is shown only in the position that it is for", async () => {
  const { playback, frames } = await playbackOf([stateAfter(0)]);
  playback.suggest({ number: 0, move: "best" });
  await settle();
  playback.add(stateAfter(2));
  await settle();
  assert.deepEqual(
    frames.map(({ hint }) => hint),
    [null, "best", null],
  );
});

test("at one screen, a seat's secrets wait behind the curtain until its player is ready", async () => {
  const { playback, frames } = await playbackOf([stateAfter(0, [0, 1])], { has_secrets: true });
  for (const [seat, name] of ["Ada", "Bo"].entries()) {
    const { curtain } = playback.store.state;
    assert.equal(curtain.name, name);
    assert.ok(frames.every((frame) => frame.seat !== seat));
    curtain.onReady();
    await settle();
    assert.deepEqual([frames.at(-1).seat, playback.store.state.curtain], [seat, null]);
    playback.add(stateAfter(seat + 1, [0, 1]));
    await settle();
  }
});
