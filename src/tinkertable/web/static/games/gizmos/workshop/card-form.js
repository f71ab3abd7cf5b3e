// One card's fields, each with what is wrong with it.

import { post } from "../../../net/api.js";
import { AppError } from "../../../net/errors.js";
import { Button, Select } from "../../../ui/controls.js";
import { attempt } from "../../../ui/toasts.js";
import { h } from "../../../vendor/preact.js";
import { COLOURS } from "../model/parts.js";
import { FileButton } from "../pages/upload.js";
import { partIcon } from "../pieces/icons.js";
import { problemText } from "../text/card-errors.js";
import { COLOUR_COLUMNS, cardOf, NOT_FOR_INVENTORS, WORKSHOP } from "./draft.js";

/** @import { Game } from "../../../games.js" */
/** @import { ComponentChildren } from "../../../vendor/preact.js" */
/** @import { Draft, Item } from "./draft.js" */

const POWER_COLUMNS = ["when_built", "produces", "whenever", "lasting", "bonus"];
const MAX_CELL_LENGTH = 200;
const PICTURE_SIDE = 800; // pixels, which spares sending a whole photograph

/** @param {{draft: Draft, item: Item, examples: Record<string, readonly string[]>, t: Game["t"]}} props */
export function CardForm({ draft, item, examples, t }) {
  const { row, problems, warnings } = item;
  const isGizmo = row.level !== "inventor";

  /** @type {(...columns: string[]) => string[]} */
  const problemsIn = (...columns) =>
    problems
      .filter(({ params }) => columns.includes(String(params.column)))
      .map((each) => problemText(each, t));

  /** @type {(column: string, attributes?: object) => ComponentChildren} */
  const input = (column, attributes) =>
    h("input", {
      class: "field",
      name: column,
      value: row[column] ?? "",
      maxlength: MAX_CELL_LENGTH,
      autocomplete: "off",
      "aria-invalid": problemsIn(column).length > 0,
      onInput: (event) => draft.edit({ [column]: event.currentTarget.value }),
      ...attributes,
    });

  /** @type {(column: string, control: ComponentChildren, label?: string) => ComponentChildren} */
  const field = (column, control, label = t(`field.${column}`)) =>
    h(
      "div",
      { key: column, class: `gz-field gz-field-${column}` },
      h("label", null, h("b", null, label), control),
      problemsIn(column).map((text) => h("p", { class: "gz-error", role: "alert" }, text)),
    );

  /** @type {(column: string, choices: {value: string, label: string}[]) => typeof choices} */
  const withTyped = (column, choices) =>
    choices.some(({ value }) => value === row[column])
      ? choices
      : [{ value: row[column], label: row[column] || "…" }, ...choices];

  const code = { dir: "ltr", autocapitalize: "none", spellcheck: false };
  const level = h(Select, {
    label: t("field.level"),
    choices: withTyped("level", [
      ...[1, 2, 3].map((each) => ({
        value: `${each}`,
        label: t("results.level", { level: each }),
      })),
      { value: "inventor", label: t("editor.inventor") },
    ]),
    value: row.level,
    onChange: (chosen) => draft.setLevel(chosen),
  });
  const colour = h(Select, {
    label: t("field.colour"),
    choices: withTyped(
      "colour",
      COLOURS.map((each, at) => ({ value: COLOUR_COLUMNS[at], label: t(`colour.${each}`) })),
    ),
    value: row.colour,
    onChange: (chosen) => draft.edit({ colour: chosen }),
  });
  const counts = COLOURS.map((each, at) => {
    const props = { inputmode: "numeric", placeholder: "0", "aria-label": t(`colour.${each}`) };
    return h("label", null, partIcon(each), input(COLOUR_COLUMNS[at], props));
  });
  const cost = h(
    "fieldset",
    { class: "gz-field" },
    h("legend", null, h("b", null, t("field.cost"))),
    h("div", { class: "gz-cost-fields", dir: "ltr" }, counts),
    problemsIn(...COLOUR_COLUMNS).map((text) => h("p", { class: "gz-error", role: "alert" }, text)),
  );
  const powers = POWER_COLUMNS.filter((column) => isGizmo || column !== "produces").map(
    (column) => {
      const [list, forms] = [`gz-examples-${column}`, examples[column]];
      const options = forms.map((value) => h("option", { value }));
      const label = t(isGizmo || column !== "when_built" ? `field.${column}` : "field.ability");
      const placeholder = t("field.example", { example: forms[1] });
      const control = [
        input(column, { ...code, list, placeholder }),
        h("datalist", { id: list }, options),
      ];
      return field(column, control, label);
    },
  );
  // An inventor from a file may have cells that have no field here. Choosing its level clears them.
  const hidden = [undefined, ...(isGizmo ? [] : NOT_FOR_INVENTORS)];
  const remarks = [
    ...problems.filter(({ params }) => hidden.some((each) => each === params.column)),
    ...warnings,
  ];
  const isLast = draft.state.items.length === 1;
  return h(
    "section",
    { class: "gz-card-form panel", "aria-label": t("workshop.card") },
    field("name", input("name", { dir: "auto" })),
    field("level", level),
    isGizmo && [field("colour", colour), cost],
    powers,
    remarks.length > 0 &&
      h(
        "ul",
        { class: "gz-remarks" },
        remarks.map((each) => h("li", null, problemText(each, t))),
      ),
    field("flavour", input("flavour", { dir: "auto" })),
    field("id", input("id", code)),
    field("copies", input("copies", { inputmode: "numeric", placeholder: "1" })),
    h(
      "div",
      { class: "actions" },
      h(PictureButtons, { draft, item, t }),
      h(Button, { icon: "copy", onClick: () => draft.duplicate() }, t("workshop.card.duplicate")),
      h(
        Button,
        { icon: "trash", disabled: isLast, onClick: () => draft.remove() },
        t("workshop.card.remove"),
      ),
    ),
  );
}

/** @param {{draft: Draft, item: Item, t: Game["t"]}} props */
function PictureButtons({ draft, item, t }) {
  /** @param {File} file */
  async function setPicture(file) {
    const { art } = await post(`${WORKSHOP}/picture`, await smaller(file));
    // Another card may be open by now.
    const at = draft.state.items.findIndex(({ key }) => key === item.key);
    if (at >= 0) draft.edit({ art }, at);
  }

  const onFile = (/** @type {File} */ file) => attempt(() => setPicture(file), t);
  const onClick = () => draft.edit({ art: "" });
  return [
    h(FileButton, { icon: "open", accept: "image/*", onFile }, t("workshop.picture")),
    cardOf(item).art && h(Button, { icon: "close", onClick }, t("workshop.picture.remove")),
  ];
}

/**
 * @param {File} file
 * @returns {Promise<Blob>} a PNG
 */
async function smaller(file) {
  const picture = await createImageBitmap(file).catch(() => {
    throw new AppError("not_a_picture");
  });
  const scale = Math.min(PICTURE_SIDE / Math.max(picture.width, picture.height), 1);
  const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.drawImage(picture, 0, 0, width, height);
  return new Promise((resolve) => canvas.toBlob((blob) => resolve(blob ?? file)));
}
