// Makes elements on the page match newly built ones. What is unchanged stays where it is, and so
// keeps its focus, its scrolling and its transitions. Listeners are not carried over.

/**
 * Children with a `data-key` are matched by it, and the rest by their order.
 * @param {Element} live
 * @param {Element} wanted
 */
export function patchChildren(live, wanted) {
  const spare = [...live.childNodes];
  const children = [...wanted.childNodes].map((child) => {
    const at = spare.findIndex(
      (old) => old.nodeName === child.nodeName && keyOf(old) === keyOf(child),
    );
    return at < 0 ? child : patched(spare.splice(at, 1)[0], child);
  });
  for (const old of spare) old.remove();
  children.forEach((child, at) => {
    if (live.childNodes[at] !== child) live.insertBefore(child, live.childNodes[at] ?? null);
  });
}

/**
 * @param {ChildNode} live
 * @param {ChildNode} wanted
 */
function patched(live, wanted) {
  if (live.isEqualNode(wanted)) return live;
  if (!(live instanceof HTMLElement && wanted instanceof HTMLElement)) {
    live.remove();
    return wanted;
  }
  for (const name of live.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) live.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (name === "style") live.style.cssText = value;
    else if (live.getAttribute(name) !== value) live.setAttribute(name, value);
  }
  patchChildren(live, wanted);
  return live;
}

/** @param {Node} node */
function keyOf(node) {
  return node instanceof HTMLElement ? node.dataset.key : undefined;
}
