// Tiles as the pieces that a rack keeps secret.

import { TILES } from "../model/notation.js";
import { tileText } from "../text/describe.js";
import { wideTileIcon } from "./tile.js";

/** @type {import("../../../entry/types.js").Pieces} */
export const pieces = {
  all: TILES,
  icon: wideTileIcon,
  name: tileText,
  line: (seat, tiles) => `rack ${seat} + ${tiles.join(" ")}`,
  holderIn: (line) => (line.startsWith("rack ") ? Number(line.split(" ")[1]) : null),
  namedIn: (line) => line.split(" ").filter((word) => TILES.includes(word)),
};
