// Requests to the server. Whatever goes wrong is thrown as an AppError.

import { AppError } from "./errors.js";

/** @import { Answer, Catalogue, ErrorJson } from "#server/api" */

const MAX_TRIES = 3;

/**
 * @template {string} Path
 * @param {Path} path
 * @param {string | null} [token]
 * @returns {Promise<Answer<`GET ${Path}`>>}
 */
export function get(path, token) {
  return request("GET", path, token);
}

/**
 * @template {string} Path
 * @param {Path} path
 * @param {object} body JSON, or a file
 * @param {string | null} [token]
 * @returns {Promise<Answer<`POST ${Path}`>>}
 */
export function post(path, body, token) {
  return request("POST", path, token, body);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {string | null} [token]
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function request(method, path, token, body) {
  // Authorization is left to any proxy that asks for a password.
  const headers = new Headers({ "X-Tinkertable-Token": token ?? "" });
  const isFile = body instanceof Blob;
  if (body) headers.set("Content-Type", isFile ? "application/octet-stream" : "application/json");
  const sent = { method, headers, body: isFile ? body : JSON.stringify(body) };
  for (let tries = 1; ; tries++) {
    const response = await fetch(path, sent).catch(() => null);
    const answer = await response?.json().catch(() => null);
    if (response?.ok && answer) return answer;
    // A proxy's own error page has no code.
    const error = /** @type {ErrorJson | null} */ (answer);
    if (!response || !error?.code) throw new AppError("unreachable");
    if (error.code !== "too_fast" || tries === MAX_TRIES) {
      const refusal = new AppError(error.code, error.params, error.message, error.problems);
      throw Object.assign(refusal, { status: response.status });
    }
    const seconds = Math.min(Number(response.headers.get("Retry-After")) || 1, 5);
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  }
}

/** @type {Catalogue | undefined} */
let known;

export async function catalogue() {
  known ??= await get("/app/catalogue");
  return known;
}
