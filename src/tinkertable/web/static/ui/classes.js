// Writes a `class` attribute.

/** @param {...(string | false | null | undefined)} names those that are not text are left out */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}
