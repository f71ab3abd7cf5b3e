// Moving about the board by keyboard: Tab goes from group to group, and arrows go by sight.

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SIDEWAYS_PENALTY = 3;

/**
 * Leaves one tab stop in each group: the item last visited, or else the first that can be played.
 * @param {Element} board
 * @param {Map<string, string>} visited the key of an item, by its group
 */
export function setTabStops(board, visited) {
  for (const group of queryAll(board, "[data-group]")) {
    const items = queryAll(group, ".gz-item");
    const stop =
      items.find((item) => itemKey(item) === visited.get(group.dataset.group ?? "")) ??
      items.find((item) => item.matches(".gz-playable")) ??
      items[0];
    for (const item of items) item.tabIndex = item === stop ? 0 : -1;
  }
}

/**
 * Tells an item from the others in its group, even once its element has been replaced.
 * @param {HTMLElement} item
 */
export function itemKey({ dataset }) {
  return dataset.item ?? dataset.card ?? dataset.pile ?? "";
}

/**
 * The item that an arrow key leads to, if it is one.
 * @param {Element} board
 * @param {Element} from
 * @param {string} key
 */
export function neighbour(board, from, key) {
  if (!Object.hasOwn(ARROWS, key)) return undefined;
  const [dx, dy] = ARROWS[key];
  const here = from.getBoundingClientRect();
  const ahead = queryAll(board, ".gz-item").flatMap((item) => {
    const there = item.getBoundingClientRect();
    const apartX = Math.max(there.left - here.right, here.left - there.right);
    const apartY = Math.max(there.top - here.bottom, here.top - there.bottom);
    const offsetX = (there.left + there.right - here.left - here.right) / 2;
    const offsetY = (there.top + there.bottom - here.top - here.bottom) / 2;
    const [gap, aside, offset] = dx ? [apartX, apartY, offsetY] : [apartY, apartX, offsetX];
    if (!there.width || offsetX * dx + offsetY * dy <= 0 || gap < -4) return [];
    return { item, cost: gap + SIDEWAYS_PENALTY * Math.max(aside, 0) + Math.abs(offset) / 4 };
  });
  return ahead.sort((one, other) => one.cost - other.cost)[0]?.item;
}

/**
 * @param {Element} within
 * @param {string} selector
 */
export function queryAll(within, selector) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * The first match that is visible.
 * @param {Element} within
 * @param {string} selector
 * @returns {HTMLElement | undefined}
 */
export function queryVisible(within, selector) {
  return queryAll(within, selector).find((each) => each.getClientRects().length > 0);
}
