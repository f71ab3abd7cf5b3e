// Hands the reader a file.

/**
 * @param {string} download its name
 * @param {object} content
 */
export function downloadJson(download, content) {
  const file = new Blob([`${JSON.stringify(content, null, 1)}\n`], { type: "application/json" });
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
