// A shared screen shows a rack only to the person last called to it, whatever happens at the table.

import assert from "node:assert/strict";
import { test } from "node:test";
import { importApp, settle } from "./browser.js";

const { Playback } = await importApp("table/playback.js");

localStorage.setItem("tinkertable.pace", '"instant"');

const NAMES = ["Ada", "Bo", "Cy", "Di"];

/** Gives whole numbers below a limit, the same for the same seed. */
function randomFrom(seed) {
  let state = seed;
  return (limit) => {
    state = (state * 48271) % 2147483647;
    return (state >> 8) % limit;
  };
}

/** What the server sends to a screen that has been shared. */
function stateOf({ held, bots, log, toMove, proposal, number }) {
  const seats = NAMES.map((name, seat) => ({ name, person: true, bot: bots.has(seat) && "club" }));
  const frame = (seat) => ({ seat, log, choices: seat === toMove ? {} : null });
  return {
    table: { number, to_move: toMove, seats, notices: [], proposal },
    tokens: new Map(held.map((seat) => [seat, "token"])),
    frames: held.length ? held.map(frame) : [frame(null)],
    public: held.length > 1 ? frame(null) : undefined,
    shared: true,
    log,
  };
}

/** A page, which notes each rack that it shows to someone who was not called to see it. */
function openPage(leaks) {
  const page = { drawn: null, called: null };
  page.visible = () => (page.playback.store.state.curtain ? null : page.drawn);
  const check = () => {
    if (page.playback.store.state.curtain && !page.answering) page.called = null;
    if (![null, page.called].includes(page.visible())) leaks.push(page.visible());
  };
  const show = async ({ seat }) => {
    page.drawn = seat;
    check();
  };
  const board = { game: { has_secrets: true, module: {} }, show };
  page.playback = new Playback(board, new AbortController().signal, () => {});
  page.playback.store.subscribe(check);
  return page;
}

const EVENTS = {
  move(table, random) {
    table.log = [...table.log, { seat: table.toMove, move: `m${table.number++}` }];
    if (random(4)) table.toMove = (table.toMove + 1) % NAMES.length;
  },
  ask(table, random) {
    const by = random(NAMES.length);
    const waiting = [...NAMES.keys()].filter((seat) => seat !== by && !table.bots.has(seat));
    table.proposal = { by, waiting };
  },
  answer(table, random) {
    const waiting = table.proposal?.waiting.filter(() => random(2)) ?? [];
    table.proposal = waiting.length ? { ...table.proposal, waiting } : null;
  },
  undo(table) {
    table.toMove = table.log.at(-1)?.seat ?? 0;
    Object.assign(table, { log: table.log.slice(0, -1), number: table.number + 1, proposal: null });
  },
  leaveOrReturn(table, random) {
    const seat = random(NAMES.length);
    if (!table.bots.delete(seat)) table.bots.add(seat);
    table.proposal = null;
  },
  moveSeatAway(table, random) {
    table.held = table.held.toSpliced(random(3 * NAMES.length), 1);
  },
};

test("a shared screen shows a rack only to the person last called to it", async () => {
  const events = [EVENTS.move, EVENTS.move, ...Object.values(EVENTS)];
  let racksShown = 0;
  for (let seed = 1; seed <= 150; seed++) {
    const [random, leaks] = [randomFrom(seed * 7919), []];
    const held = [...NAMES.keys()].toSpliced(random(5), random(3));
    const table = { held, bots: new Set(), log: [], toMove: 0, proposal: null, number: 0 };
    let page = openPage(leaks);
    for (let step = 0; step < 40; step++) {
      if (!random(15)) page = openPage(leaks);
      // Several states may come before the first has been shown, and an outage skips some.
      for (let count = 1 + random(2); count > 0; count--) {
        events[random(events.length)](table, random);
        if (count === 1 || random(2)) page.playback.add(stateOf(table));
      }
      await settle();
      const { curtain } = page.playback.store.state;
      if (curtain && random(4)) {
        page.called = NAMES.findIndex((name) => curtain.name.startsWith(name));
        page.answering = true;
        curtain.onReady();
        await settle();
        page.answering = false;
        assert.equal(page.visible(), page.called);
        racksShown += 1;
      }
      const where = `seed ${seed}, step ${step}`;
      assert.deepEqual(leaks, [], where);
      const asked = table.proposal?.waiting.filter((seat) => table.held.includes(seat)) ?? [];
      const playing = table.held.filter((seat) => !table.bots.has(seat));
      const wanted = asked.length ? asked : [table.toMove];
      if (playing.length > 1) assert.ok([null, ...wanted].includes(page.visible()), where);
    }
  }
  assert.ok(racksShown > 500);
});
