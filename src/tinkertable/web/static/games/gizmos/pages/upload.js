// Choosing a card file, and what came of reading it.

import { catalogue } from "../../../net/api.js";
import { AppError } from "../../../net/errors.js";
import { Button } from "../../../ui/controls.js";
import { h } from "../../../vendor/preact.js";
import { useLayoutEffect, useRef } from "../../../vendor/preact-hooks.js";
import { cardErrorText } from "../text/card-errors.js";

/** @import { Translate } from "../../../types.js" */
/** @import { CardError } from "../text/card-errors.js" */

/** @typedef {{title: string, errors?: CardError[], failed?: boolean}} Report on a file */

/** @param {{accept: string, onFile: (file: File) => unknown, [attribute: string]: any}} props */
export function FileButton({ accept, onFile, ...button }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onChange = ({ currentTarget }) => {
    const [file] = currentTarget.files ?? [];
    currentTarget.value = ""; // so that the same file can be chosen again, once it is mended
    if (file) onFile(file);
  };
  return [
    h(Button, { ...button, onClick: () => input.current?.click() }),
    h("input", { ref: input, type: "file", accept, hidden: true, onChange }),
  ];
}

/**
 * @param {File} file
 * @param {(file: File) => Promise<CardError[]>} read sends it, and gives the warnings
 * @param {(report: Report) => void} show
 * @param {Translate} t
 * @param {string} [warned] the key of what to say before any warnings
 */
export async function uploadCards(file, read, show, t, warned = "upload.warnings") {
  const params = { file: file.name };
  show({ title: t("upload.reading", params) });
  try {
    const { limits } = await catalogue();
    if (file.size > limits.upload_bytes)
      throw new AppError("too_large", { most: limits.upload_bytes });
    const errors = await read(file);
    show({ title: t(errors.length ? warned : "upload.fine", params), errors });
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    const errors = error.problems.length ? error.problems : [error];
    show({ title: t("upload.refused", params), errors, failed: true });
  }
}

/** @param {{report: Report | null, t: Translate}} props */
export function UploadReport({ report, t }) {
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (report?.errors) ref.current?.scrollIntoView({ block: "nearest" });
  }, [report]);
  const errors = report?.errors?.map((error) => h("li", null, cardErrorText(error, t))) ?? [];
  return h(
    "div",
    { ref, class: "gz-upload-report", role: "status" },
    report && h("p", { class: report.failed ? "gz-error" : null }, report.title),
    errors.length > 0 && h("ul", { tabIndex: 0, "aria-label": report?.title }, errors),
  );
}
