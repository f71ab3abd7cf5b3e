// The app's addresses. They live in the fragment, which browsers never send to a server.

export const urls = {
  front: "#/",
  profile: "#/me",
  ladder: "#/ladder",
  account: "#/account",
  /** @param {string} [code] */
  signIn: (code) => (code ? `#/sign-in/${code}` : "#/sign-in"),
  /** @param {string} [key] */
  record: (key) => (key ? `#/record/${key}` : "#/record"),
  /** @type {(key?: string) => string} */
  recordReview: (key) => `${urls.record(key)}/review`,
  /** @param {string} id */
  review: (id) => `#/t/${id}/review`,
  /** @param {string} id */
  table: (id) => `#/t/${id}`,
  /** @param {string} id */
  replay: (id) => `#/t/${id}/replay`,
  /** @type {(id: string, invite: string) => string} */
  join: (id, invite) => `#/t/${id}/join/${invite}`,
  /** @type {(id: string, link: string, seat: number, invite?: string) => string} */
  seat: (id, link, seat, invite) => `#/t/${id}/join/${link}/${seat}${invite ? `/${invite}` : ""}`,
  /** @param {string} id */
  box: (id) => `#/box/${id}`,
  /** @type {(key: string, moves?: number) => string} */
  analysis: (key, moves) => `#/analysis/${key}${moves === undefined ? "" : `/${moves}`}`,
  /** @param {string} text */
  position: (text) => `#/position/${text.replaceAll(" ", "")}`,
  /** @type {(game: string, key?: string) => string} */
  workshop: (game, key) => `#/workshop/${game}${key ? `/${key}` : ""}`,
  /** @type {(game: string, kind: string, theme?: string) => string} */
  puzzles: (game, kind, theme) => `#/puzzles/${game}/${kind}${theme ? `/${theme}` : ""}`,
  /** @param {string} game */
  learn: (game) => `#/learn/${game}`,
};
