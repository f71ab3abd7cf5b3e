// Which page each address shows.

import { AppError } from "./net/errors.js";

/** @type {[RegExp, () => Promise<{load: import("./pages/types.js").PageLoader}>][]} */
const ROUTES = [
  [/^#?\/?$/, () => import("./pages/front.js")],
  [/^#\/t\/([\w-]+)$/, () => import("./pages/table.js")],
  [/^#\/t\/([\w-]+)\/join\/([\w-]+)(?:\/(\d))?$/, () => import("./pages/join.js")],
  [/^#\/t\/([\w-]+)\/join\/([\w-]+)\/(\d)\/([\w-]+)$/, () => import("./pages/join.js")],
  [/^#\/(?:t\/([\w-]+)\/replay|record(?:\/(\d+))?)$/, () => import("./pages/replay.js")],
  [/^#\/(?:t\/([\w-]+)|record(?:\/(\d+))?)\/review$/, () => import("./pages/review.js")],
  [/^#\/box\/([\w-]+)$/, () => import("./pages/box.js")],
  [/^#\/analysis\/(\d+)(?:\/(\d+))?$/, () => import("./pages/analysis.js")],
  [/^#\/position\/(.+)$/i, () => import("./pages/position.js")],
  [
    /^#\/puzzles\/(\w+)(?:\/(daily|rated|mistakes)(?:\/([\w-]+))?)?$/,
    () => import("./pages/puzzles.js"),
  ],
  [/^#\/me$/, () => import("./pages/profile.js")],
  [/^#\/ladder$/, () => import("./pages/ladder.js")],
  [/^#\/account$/, () => import("./pages/account.js")],
  [/^#\/sign-in(?:\/([\w-]+))?$/, () => import("./pages/sign-in.js")],
  [/^#\/workshop\/(\w+)(?:\/(\w+))?$/, () => import("./pages/workshop.js")],
  [/^#\/learn\/(\w+)$/, () => import("./pages/tutorial.js")],
];

/** @param {string} fragment */
export function findRoute(fragment) {
  for (const [pattern, importPage] of ROUTES) {
    const match = fragment.match(pattern);
    if (match) return { importPage, parts: match.slice(1) };
  }
  throw new AppError("no_route");
}
