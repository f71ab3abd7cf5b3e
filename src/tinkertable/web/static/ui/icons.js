// The app's icons, each one stroked path on a grid of 24.

import { h } from "../vendor/preact.js";

/** @type {(x: number, y: number, r: number) => string} */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const SPEAKER = "M4 9.5h3.5L12 5.5v13l-4.5-4H4z";
const TRAY = "M4.5 15v4.5h15V15";

const PATHS = {
  add: "M12 5v14M5 12h14",
  back: "M15 5l-7 7 7 7",
  book: "M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5v13",
  bot: `M5 9h14v10H5zM12 9V6M9.5 13v1.5M14.5 13v1.5M2.5 13v2M21.5 13v2${ring(12, 4.7, 1.2)}`,
  box: "M3 5h18v4.5H3zM4.5 9.5V19h15V9.5M9.5 13h5",
  branch: `M7 7.5v9M7 14c0-3 10-1 10-4.5${ring(7, 5.5, 2)}${ring(7, 18.5, 2)}${ring(17, 7.5, 2)}`,
  chat: "M4 5h16v11H10.5L6.5 20v-4H4z",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM15 5.5V4H4v11h1.5",
  crown: "M5 18L3.5 7.5l5 4L12 5l3.5 6.5 5-4L19 18z",
  down: "M6 9l6 6 6-6",
  download: `M12 4v11M7.5 10.5L12 15l4.5-4.5${TRAY}`,
  edit: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  eye: `M2.5 12C7 4.5 17 4.5 21.5 12 17 19.5 7 19.5 2.5 12z${ring(12, 12, 2.5)}`,
  first: "M17 6l-6 6 6 6M7 6v12",
  flag: "M6 21V4h12l-2.5 4.5L18 13H6",
  forward: "M9 5l7 7-7 7",
  globe: `${ring(12, 12, 9)}M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18`,
  graph: "M4 4v16h16M7.5 15l4-5.5 3 3L20 6",
  hint: "M9 17c0-3-3-3.5-3-8a6 6 0 0 1 12 0c0 4.5-3 5-3 8zM10 20.5h4",
  home: "M4 11l8-7 8 7v9h-5.5v-5.5h-5V20H4z",
  key: `${ring(8, 15.5, 4)}M11 12.5L19.5 4M16.5 7l3 3`,
  last: "M7 6l6 6-6 6M17 6v12",
  learn: "M2.5 9.5L12 5l9.5 4.5L12 14zM6.5 11.5V16c3 3 8 3 11 0v-4.5M21.5 9.5V15",
  link: "M9.5 14.5l5-5M11 6.5l1.5-1.5a4.6 4.6 0 0 1 6.5 6.5L17.5 13M13 17.5L11.5 19A4.6 4.6 0 0 1 5 12.5L6.5 11",
  log: "M9 6.5h11M9 12h11M9 17.5h11M4.5 6.5h.1M4.5 12h.1M4.5 17.5h.1",
  menu: "M4 6.5h16M4 12h16M4 17.5h16",
  muted: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  open: `M12 15V4M7.5 8.5L12 4l4.5 4.5${TRAY}`,
  page: "M9 3.5h11v14H9zM5.5 7H4v14h11",
  pause: "M8.5 5.5v13M15.5 5.5v13",
  people: `${ring(9, 8, 3.3)}M2.5 19.5c.5-7 12.5-7 13 0M16 5a3.3 3.3 0 0 1 0 6.2M18 14.5c2 .8 3.3 2.5 3.5 5`,
  person: `${ring(12, 8, 3.7)}M4.5 20c.5-7.5 14.5-7.5 15 0`,
  phone: "M7 3h10v18H7zM11 17.5h2",
  play: "M8 5l11 7-11 7z",
  print: "M7 9V3.5h10V9M7 17H3.5V9h17v8H17M7 13.5h10v7H7z",
  puzzle: "M4.5 8.5H9a2.4 2.4 0 1 1 3.5 0H16V12a2.4 2.4 0 1 1 0 3.5V20H4.5v-4.5a2.2 2.2 0 1 0 0-3z",
  settings: `M4 7h8M17 7h3M4 17h3M12 17h8${ring(14.5, 7, 2.5)}${ring(9.5, 17, 2.5)}`,
  sound: `${SPEAKER}M15.5 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12`,
  trash: "M4.5 7h15M9.5 7V4h5v3M6.5 7l1 13h9l1-13",
  turn: "M12 8.5l3 1.75v3.5l-3 1.75-3-1.75v-3.5zM20.5 12a8.5 8.5 0 1 1-3-6.5l2.5 2.2M20.5 3.5v4.5H16",
  undo: "M8.5 5L4 9.5 8.5 14M4 9.5h11a5 5 0 0 1 0 10h-4",
  up: "M6 15l6-6 6 6",
  wifi: "M2.5 9.5a14 14 0 0 1 19 0M5.8 13a9 9 0 0 1 12.4 0M9 16.3a4.5 4.5 0 0 1 6 0M12 19.5h.1",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {{name: IconName}} props */
export function Icon({ name }) {
  const icon = { class: `icon icon-${name}`, viewBox: "0 0 24 24", "aria-hidden": true };
  return h("svg", icon, h("path", { d: PATHS[name] }));
}
