// A menu of actions in a dialog.

import { t } from "../i18n.js";
import { h } from "../vendor/preact.js";
import { Button } from "./controls.js";
import { Dialog } from "./dialog.js";

/** @import { IconName } from "./icons.js" */

/** @typedef {[label: string, icon: IconName, action: string | (() => unknown), style?: string]} Item */

/**
 * An action that is a text is an address. Whatever is false is left out.
 * @param {{groups: (Item | false | null | undefined)[][], close: () => void}} props
 */
export function ActionMenu({ groups, close }) {
  /** @param {Item} item */
  const button = ([label, icon, action, style = "quiet"]) => {
    if (typeof action === "string") return h(Button, { icon, class: style, href: action }, label);
    const onClick = () => {
      close();
      return action();
    };
    return h(Button, { icon, class: style, onClick }, label);
  };
  const content = groups.map((group) =>
    h(
      "div",
      { class: "menu-group" },
      group.map((item) => item && button(item)),
    ),
  );
  return h(Dialog, { title: t("menu"), class: "menu", close }, content);
}
