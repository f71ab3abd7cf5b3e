// A link to a position, which leads on to an analysis board of this browser's own.

import { keepPosition, refusePosition } from "../analysis/open.js";
import { FEW_TRIES, withRetries } from "../replay/retry.js";

/** @type {import("./types.js").PageLoader} */
export async function load([text], { signal }) {
  const keeping = withRetries(() => keepPosition(text), signal, FEW_TRIES);
  const address = await keeping.catch((error) => refusePosition(text, error));
  if (address && !signal.aborted) location.replace(address);
  return null;
}
