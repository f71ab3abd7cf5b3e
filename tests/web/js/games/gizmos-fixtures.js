// A small Gizmos position, in the form that the server sends.

function card(id, level, colour, others) {
  const name = id[0].toUpperCase() + id.slice(1);
  return {
    id,
    name,
    level,
    colour,
    cost: "",
    when_built: [],
    produces: null,
    bonus: null,
    more_bonuses: [],
    whenever: null,
    lasting: [],
    flavour: "",
    art: "",
    ...others,
  };
}

export const cards = Object.fromEntries(
  [
    card("pump", 1, "B", { cost: "RBB", produces: { trigger: "B", yields: "B" } }),
    card("kiln", 2, "K", { produces: { trigger: "R", yields: "K" } }),
    card("top", 1, "Y"),
    card("ark", 3, "R"),
    card("tinker", null, null),
  ].map((each) => [each.id, each]),
);

export function outcome(others) {
  const flows = { paid: "", direct: "", made: "", given_up: "", chain: [], triggered: [] };
  return { ...flows, scored: 0, lost: 0, points: 0, then: null, amount: 0, ...others };
}

export function frameWith(moves, position = {}) {
  const player = { inventor: "tinker", parts: { R: 1, B: 2, G: 0, Y: 0, K: 1 }, machine: [] };
  return {
    seat: 0,
    to_move: 0,
    names: ["Ada", "Bo"],
    components: { cards },
    choices: { moves, lacking: { ark: "RRK" }, prices: {} },
    position: { phase: "action", amount: 0, players: [player, player], ...position },
  };
}
