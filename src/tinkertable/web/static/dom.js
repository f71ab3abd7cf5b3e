// Builds HTML and SVG elements. Text always goes in as text, never as markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */

/**
 * `onclick` and its kin take listeners. `style` takes an object of CSS properties. `class` takes
 * text, or a list whose false items are dropped. Any other value that is false or null leaves its
 * attribute out, except that ARIA's states are written as "true" and "false".
 * @typedef {Record<string, any>} Attributes
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | null} [attributes]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes, ...children) {
  return fill(set(document.createElement(tag), attributes ?? {}), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | null} [attributes]
 * @param {...Child} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(set(element, attributes ?? {}), ...children);
}

/**
 * Sets or removes attributes.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) {
      if (value) element.addEventListener(name.slice(2), value);
    } else if (name === "style") {
      // The content security policy forbids the attribute, but not the object.
      for (const [property, each] of Object.entries(value ?? {})) {
        element.style.setProperty(property, each);
      }
    } else if (value === null || value === undefined || (value === false && !isAria(name))) {
      element.removeAttribute(name);
    } else if (Array.isArray(value)) {
      element.setAttribute(name, value.filter(Boolean).join(" "));
    } else {
      element.setAttribute(name, value === true && !isAria(name) ? "" : String(value));
    }
  }
  return element;
}

/**
 * Replaces an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const present = children.flat(2).filter((child) => child || child === 0);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : `${child}`)));
  return element;
}

/** @param {string} name */
function isAria(name) {
  return name.startsWith("aria-");
}
