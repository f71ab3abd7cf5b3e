// What the app and a game's board know of each other. This module holds types only.

/** @import { GameRecord, LogEntry, Reason, Frame as SentFrame } from "#server/api" */
/** @import { ComponentChildren, FunctionComponent, VNode } from "./vendor/preact.js" */

/**
 * @template [Effects=any]
 * @typedef {Omit<LogEntry, "effects"> & {effects: Effects}} Entry
 */

/** @typedef {"laid" | "pieces" | "result" | "dropouts" | "seconds"} Optional */

/**
 * All that a board draws. Its `choices` are null when the board must not take input.
 * @template {Record<"position" | "choices" | "effects" | "components", any>} [Game=any]
 * @typedef {Omit<Required<SentFrame>, "position" | "choices" | "components" | "log" | "log_from" | Optional> &
 *   Pick<SentFrame, Optional> &
 *   {position: Game["position"], choices: Game["choices"] | null, components: Game["components"]} &
 *   {log: Entry<Game["effects"]>[]} & Presentation} Frame
 */

/**
 * What the app adds to the server's frame.
 * @typedef {object} Presentation
 * @property {string[]} names by seat
 * @property {string[]} [movers] who made each entry of the log, which may have been a stand-in
 * @property {string[]} [waiting] the viewer's moves that the server has yet to answer
 * @property {number} fresh how many of the log's last entries to animate; 0 on a jump
 * @property {string | null} hint a move to suggest, or a decision's moves parted by commas
 * @property {string} [hintTitle] what a review calls that move; the board then leaves the focus be
 * @property {string} [caption] what to say in place of whose turn it is, when there are no choices
 * @property {string[]} [highlight] what a tutorial's step points at, in the board's own terms
 * @property {boolean} [forAnyone] whether one person moves for every seat, so that none is "you"
 * @property {boolean} [pointing] whether moves are copied from a real board, and not tried out
 * @property {number} [side] from which the board is seen; see `Entering`
 */

/** @typedef {Record<string, unknown>} Options */

/**
 * Gives the text for a key in the chosen language. A number among the parameters is written in
 * that language's digits, and `count` chooses among a text's plural forms.
 * @typedef {(key: string, params?: Record<string, unknown>) => string} Translate
 */

/** @typedef {Record<string, string | {one?: string, other: string}>} Strings */

/** @typedef {"tap" | "place" | "score" | "bonus" | "turn" | "refuse" | "end"} Sound */

/**
 * What the app does for a board.
 * @typedef {object} Host
 * @property {(moves: string[]) => Promise<boolean>} play sends moves in order; gives false if one
 *   was refused, and the app has then said why
 * @property {Translate} t the game's strings, then the app's
 * @property {(text: string) => void} announce tells screen readers; the app itself announces each
 *   entry of the log, whose turn it is, and the result
 * @property {(name: Sound) => void} sound
 * @property {boolean} reducedMotion
 */

/**
 * The app never calls `update` before the last call has resolved. It makes a new board when the
 * language changes. The element is a size container named `board`, in the page's direction.
 * @typedef {object} Board
 * @property {(frame: Frame) => Promise<void>} update resolves when its animation is done
 * @property {() => void} destroy
 */

/**
 * Options to offer up front, named by the strings `preset.<key>` and `preset.<key>.help`.
 * @typedef {{key: string, options: Options}} Preset
 */

/**
 * An extra page, titled by the string `page.<key>` and shown in a wide dialog.
 * @typedef {FunctionComponent<{frame: Frame, host: Host}>} Page
 */

/**
 * What `games/<name>/index.js` exports.
 * @typedef {object} GameModule
 * @property {(element: HTMLElement, host: Host) => Board} createBoard
 * @property {(entry: Entry, frame: Frame, t: Translate) => string} describe an entry in words,
 *   to follow the player's name
 * @property {(first: Entry, next: Entry) => Entry | null} [joinEntries] two entries as one, if
 *   they belong to one decision and so to one line of the log
 * @property {(move: string, frame: Frame, t: Translate) => string} nameMove a move that the
 *   frame's mover might make, or several as in a frame's `hint`, in a few words
 * @property {(reason: Reason, frame: Frame, t: Translate) => string} explain
 * @property {Preset[]} presets
 * @property {(name: string, value: any, players: number, t: Translate) => string | null}
 *   [optionNote] a remark to show beside an option
 * @property {(name: string, value: any, onChange: (value: unknown, others?: Options) => void,
 *   host: Host) => VNode<any> | null} [optionControl] the game's own control for an option, asked
 *   for at each render
 * @property {Record<string, Page>} [pages]
 */

/**
 * One step of a tutorial. Without `accept` it waits for "Next". With it, the board takes input, and
 * an accepted move is played on the engine before the next step is shown. Moves of the record
 * between one step and the next are animated.
 * @typedef {object} Step
 * @property {string} text a string's key
 * @property {number} at how many of the players' moves in the record have been made
 * @property {string[] | ((moves: string[], frame: Frame) => boolean)} [accept]
 * @property {string} [retry] the key of what to say to any other move
 * @property {string} [hint] the move that "Show me" suggests; by default the first accepted
 * @property {string[]} [highlight]
 * @property {GameRecord} [record] in place of the tutorial's, for this step
 */

/**
 * The default export of `games/<name>/tutorial.js`.
 * @typedef {{record: GameRecord, seat: number, steps: Step[]}} Tutorial
 */

/**
 * The default export of `games/<name>/rules.js`. Headings start at h3. The options are those of
 * the table being played, if there is one.
 * @typedef {(t: Translate, language: string, options: Options | null) => ComponentChildren} Rules
 */

export {};
