// Hands the reader a file.

/**
 * @param {string} download its name
 * @param {object} content
 */
export function downloadJson(download, content) {
  const text = `${JSON.stringify(content, null, 1)}\n`;
  downloadFile(download, new Blob([text], { type: "application/json" }));
}

/**
 * @param {string} download its name
 * @param {Blob} file
 */
export function downloadFile(download, file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
