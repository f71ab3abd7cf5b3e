// Sets a position of Ingenious up by hand: tiles on the board, markers and racks.

import { readGroups, readItems, withGroup, withItem } from "../../../analysis/fields.js";
import { CountField } from "../../../entry/counts.js";
import { PieceGrid } from "../../../entry/pieces.js";
import { list } from "../../../i18n.js";
import { Button } from "../../../ui/controls.js";
import { h } from "../../../vendor/preact.js";
import { useMemo, useState } from "../../../vendor/preact-hooks.js";
import { areNeighbours, cellsWithin, nearest } from "../model/geometry.js";
import { COLOURS, RACK_SIZE, TILES } from "../model/notation.js";
import { cellRing, faintShape } from "../pieces/annotations.js";
import { Background, extent } from "../pieces/background.js";
import { pieces } from "../pieces/secret.js";
import { PlacedTile, shapeIcon, wideTileIcon } from "../pieces/tile.js";
import { tileText } from "../text/describe.js";

/** @import { Fields, Setting } from "../../../entry/types.js" */

/** @typedef {{fields: Fields, setting: Setting, onChange: (changes: Fields) => void}} Props */

/** @param {Props} props */
export function Editor(props) {
  const { fields, setting, onChange } = props;
  const { names, options, t } = setting;
  const [tile, onPick] = useState(TILES[1]);
  const teams = options.teams ? names.slice(0, 2) : names;
  const [markers, racks] = [
    readGroups(fields.markers, teams.length),
    readGroups(fields.racks, names.length),
  ];
  const tracks = markers.map((values, team) => {
    const counts = COLOURS.map((colour, at) =>
      h(CountField, {
        label: t(`symbol.${colour}`),
        icon: shapeIcon(colour),
        value: values[at],
        onChange: (value) =>
          onChange({ markers: withGroup(markers, team, withItem(values, at, value, 6, "0")) }),
      }),
    );
    const name = list(names.filter((_, seat) => seat % teams.length === team));
    const legend = h("legend", null, t("editor.markers", { name }));
    return h("fieldset", null, legend, h("div", { class: "counts", dir: "ltr" }, counts));
  });
  const holders = racks.map((rack, seat) => {
    const known = rack.filter((each) => each !== "?");
    /** @param {string[]} tiles */
    const set = (tiles) => onChange({ racks: withGroup(racks, seat, tiles) });
    const slots = Array.from({ length: RACK_SIZE }, (_, at) => {
      const held = known[at] ?? null;
      const button = {
        type: "button",
        "aria-label": t(held ? "editor.take" : "editor.put", { tile: tileText(held ?? tile, t) }),
        onClick: () => set(held ? known.filter((_, other) => other !== at) : [...known, tile]),
      };
      return h("button", button, wideTileIcon(held));
    });
    const legend = h("legend", null, t("holding.title", { name: names[seat] }));
    return h("fieldset", null, legend, h("div", { class: "held-pieces", dir: "ltr" }, slots));
  });
  const typed = {
    class: "field",
    dir: "ltr",
    spellcheck: false,
    value: fields.tiles ?? "",
    onChange: (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget }) =>
      onChange({ tiles: currentTarget.value.replace(/[\s;=]/g, "") }),
  };
  const clear = { class: "small", onClick: () => onChange({ tiles: "", markers: "", racks: "" }) };
  return h(
    "div",
    { class: "ingenious ing-editor" },
    h("div", null, h(Board, { ...props, tile })),
    h(
      "div",
      null,
      h("p", { class: "soft" }, t("editor.help")),
      h(PieceGrid, { pieces, t, open: TILES, picked: tile, onPick }),
      holders,
      tracks,
      h("label", { class: "labelled" }, t("editor.tiles"), h("input", typed)),
      h("div", { class: "actions" }, h(Button, clear, t("editor.clear"))),
    ),
  );
}

/** @param {Props & {tile: string}} props */
function Board({ fields, setting: { components, names }, onChange, tile }) {
  const [first, setFirst] = useState(/** @type {string | null} */ (null));
  const radius = components.radii[Math.max(names.length - 2, 0)];
  const texts = readItems(fields.tiles);
  const tiles = texts.map((text) =>
    [...text.matchAll(/([RGBOYP])([a-o]\d+)/g)].map(([, colour, cell]) => ({ colour, cell })),
  );
  /** @param {MouseEvent & {currentTarget: SVGSVGElement}} event */
  function onClick({ clientX, clientY, currentTarget }) {
    const toBoard = currentTarget.getScreenCTM()?.inverse();
    const point = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
    const cell = nearest(cellsWithin(radius), point, 1);
    const under = tiles.findIndex((halves) => halves.some((half) => half.cell === cell));
    setFirst(null);
    if (!cell || cell === first || cell in components.start_symbols) return;
    if (under >= 0) onChange({ tiles: texts.filter((_, at) => at !== under).join() });
    else if (!first || !areNeighbours(first, cell)) setFirst(cell);
    else onChange({ tiles: [...texts, tile[0] + first + tile[1] + cell].join() });
  }
  const { x, y } = extent(radius, components);
  const svg = { viewBox: [-x, -y, 2 * x, 2 * y].join(" "), "aria-hidden": true, onClick };
  return h(
    "svg",
    svg,
    useMemo(() => h(Background, { radius, components, named: false }), []),
    tiles.map((halves) => halves.length === 2 && h(PlacedTile, { halves })),
    first && [cellRing(first, "ing-cursor"), faintShape({ cell: first, colour: tile[0] })],
  );
}
