// Moving about the table by keyboard: Tab goes from group to group, and arrows go by sight.

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SIDEWAYS_PENALTY = 3;

/**
 * Leaves one tab stop in each group: the piece last visited, or else the first that can be played.
 * @param {Element} table
 * @param {Map<string, string>} visited the key of a piece, by its group
 */
export function setTabStops(table, visited) {
  for (const group of queryAll(table, "[data-group]")) {
    const pieces = queryAll(group, ".gz-item");
    const stop =
      pieces.find((piece) => piece.dataset.key === visited.get(group.dataset.group ?? "")) ??
      pieces.find((piece) => piece.matches(".gz-playable")) ??
      pieces[0];
    for (const piece of pieces) piece.tabIndex = piece === stop ? 0 : -1;
  }
}

/**
 * The piece that an arrow key leads to, if it is one.
 * @param {Element} table
 * @param {Element} from
 * @param {string} key
 */
export function neighbour(table, from, key) {
  if (!Object.hasOwn(ARROWS, key)) return undefined;
  const [dx, dy] = ARROWS[key];
  const here = from.getBoundingClientRect();
  const ahead = queryAll(table, ".gz-item").flatMap((piece) => {
    const there = piece.getBoundingClientRect();
    const apartX = Math.max(there.left - here.right, here.left - there.right);
    const apartY = Math.max(there.top - here.bottom, here.top - there.bottom);
    const offsetX = (there.left + there.right - here.left - here.right) / 2;
    const offsetY = (there.top + there.bottom - here.top - here.bottom) / 2;
    const [gap, aside, offset] = dx ? [apartX, apartY, offsetY] : [apartY, apartX, offsetX];
    if (!there.width || offsetX * dx + offsetY * dy <= 0 || gap < -4) return [];
    return { piece, cost: gap + SIDEWAYS_PENALTY * Math.max(aside, 0) + Math.abs(offset) / 4 };
  });
  return ahead.sort((one, other) => one.cost - other.cost)[0]?.piece;
}

/**
 * @param {Element} within
 * @param {string} selector
 */
export function queryAll(within, selector) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * The first match that is on show.
 * @param {Element} within
 * @param {string} selector
 * @returns {HTMLElement | undefined}
 */
export function queryVisible(within, selector) {
  return queryAll(within, selector).find((each) => each.getClientRects().length > 0);
}
