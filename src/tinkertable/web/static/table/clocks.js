// The clocks in the bar. They only count down from the server's last word, and draw nothing else.

import { t } from "../i18n.js";
import { classes } from "../ui/classes.js";
import { clockText } from "../ui/time.js";
import { h } from "../vendor/preact.js";
import { useEffect, useState } from "../vendor/preact-hooks.js";
import { namesOf } from "./names.js";

/** @import { State } from "../net/types.js" */

const TICK_MS = 200;
const LOW_SECONDS = 20;

/** @param {{state: State}} props */
export function Clocks({ state: { table, received } }) {
  const { clock, seats, dropouts } = table;
  const running = clock?.running ?? null;
  const passed = () => (Date.now() - received) / 1000;
  const [, setShown] = useState("");
  useEffect(() => {
    if (!clock || running === null) return;
    const ticking = setInterval(() => setShown(clockText(clock.left[running] - passed())), TICK_MS);
    return () => clearInterval(ticking);
  }, [clock]);
  if (!clock) return null;
  const faces = namesOf(seats).map((name, seat) => {
    const left = clock.left[seat] - (seat === running ? passed() : 0);
    const out = dropouts.some((each) => each.seat === seat);
    const style = classes("clock", seat === running && "running", left < LOW_SECONDS && "low");
    const time = h("b", { role: "timer" }, out && left > 0 ? "–" : clockText(left));
    return h("li", { class: style }, h("bdi", { title: name }, name), " ", time);
  });
  return h("ul", { class: "clocks", "aria-label": t("clocks") }, faces);
}
