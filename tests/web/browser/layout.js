// Runs in the page for layout.py, and gives the problems of its layout as lines of text.

({ minText, minTarget, longestWord, ignore, overlays }) => {
  const SLACK = 1;
  const TARGETS = "a[href], button, input, select, textarea, summary, [role=button], [role=tab]";
  const NO_TEXT = "option, title, desc, defs, symbol, svg:not(:has(text)), g:not(:has(text)), path";
  const X = { start: "left", end: "right", overflow: "overflowX", size: "Width", at: "Left" };
  const Y = { start: "top", end: "bottom", overflow: "overflowY", size: "Height", at: "Top" };
  const root = document.documentElement;
  const problems = new Set();

  const cached = (compute) => {
    const known = new Map();
    return (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key);
  };
  const styleOf = cached((element) => getComputedStyle(element));
  const nameOf = (element) => [element.localName, ...element.classList].join(".");
  const report = (kind, element, text, detail) => {
    const words = text.trim().replace(/\s+/g, " ").slice(0, 40);
    const place = `${nameOf(element.parentElement)} > ${nameOf(element)}`;
    problems.add(`${kind}: "${words}" ${detail} (${place})`);
  };

  const isShown = cached((element) => {
    if (element === root) return true;
    const { display, opacity, clipPath } = styleOf(element);
    if (display === "none" || opacity === "0" || clipPath === "inset(50%)") return false;
    return !(ignore && element.matches(ignore)) && isShown(element.parentElement);
  });
  const isVisible = (element) =>
    styleOf(element).display === "contents" ||
    element.checkVisibility({ visibilityProperty: true });

  const scaleOfMatrix = ({ a, b, c, d }) => Math.sqrt(Math.abs(a * d - b * c));
  const scaleOf = cached((element) => {
    if (!element) return 1;
    if (element.getScreenCTM) return scaleOfMatrix(element.getScreenCTM());
    const { transform, scale, zoom } = styleOf(element);
    const own = scale === "none" ? 1 : Math.abs(Number(scale.split(" ").at(-1)));
    return scaleOfMatrix(new DOMMatrix(transform)) * own * zoom * scaleOf(element.parentElement);
  });
  const sizeOf = (element, style = styleOf(element)) =>
    Number.parseFloat(style.fontSize) * scaleOf(element);

  function checkSize(element, text, style) {
    const size = sizeOf(element, style);
    if (size < minText - 0.05) report("small text", element, text, `is ${size.toFixed(1)} px`);
  }

  function rectsOf(node, start = 0, end = node.length) {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter((rect) => rect.width > 0);
  }

  // A line's box is taller than its letters, and much taller in a Persian font.
  const linesOf = cached((node) =>
    rectsOf(node).map(({ left, right, top, bottom }) => {
      const spare = Math.max(0, bottom - top - 0.8 * sizeOf(node.parentElement)) / 2;
      return { left, right, top: top + spare, bottom: bottom - spare };
    }),
  );

  /** The elements whose overflow applies to this one's text, innermost first. */
  const clippersOf = cached((element) => {
    const clippers = [];
    let position = "static";
    for (let at = element; at !== root; at = at.parentElement) {
      const style = styleOf(at);
      const holdsFixed = ["transform", "translate", "scale"].some((key) => style[key] !== "none");
      const holdsAbsolute = holdsFixed || style.position !== "static";
      if (position === "fixed" ? !holdsFixed : position === "absolute" && !holdsAbsolute) continue;
      position = style.position;
      const hasBox = at.localName === "svg" || !["inline", "contents"].includes(style.display);
      if (hasBox && style.overflow !== "visible") clippers.push(at);
    }
    return { clippers, fixed: position === "fixed" };
  });

  function spanOf(element, axis) {
    const scale = element.getScreenCTM ? 1 : scaleOf(element);
    const edge = element === root ? 0 : element.getBoundingClientRect()[axis.start];
    const start = edge + element[`client${axis.at}`] * scale;
    return [start, start + element[`client${axis.size}`] * scale];
  }

  /** What keeps part of a line out of sight however the user scrolls, if anything does. */
  function cutterOf(element, line, axis) {
    const { clippers, fixed } = clippersOf(element);
    let [start, end] = [line[axis.start], line[axis.end]];
    for (const clipper of [...clippers, root]) {
      const style = styleOf(clipper);
      const overflow = clipper !== root ? style[axis.overflow] : axis === Y && !fixed && "auto";
      if (overflow === "visible") continue;
      const [low, high] = spanOf(clipper, axis);
      if (overflow === "auto" || overflow === "scroll") {
        const range = clipper[`scroll${axis.size}`] - clipper[`client${axis.size}`];
        const least = axis === X && style.direction === "rtl" ? -range : 0;
        const now = clipper[`scroll${axis.at}`];
        const wanted = now + (start + end - low - high) / 2;
        const shift = Math.min(Math.max(wanted, least), least + range) - now;
        [start, end] = [start - shift, end - shift];
      }
      if (start < low - SLACK || end > high + SLACK) return clipper;
      if (axis === X && style.textOverflow === "ellipsis" && overflow === "hidden") {
        if (clipper.scrollWidth > clipper.clientWidth) return clipper;
      }
    }
  }

  function checkCut(element, text, lines) {
    if (element.matches(".clock bdi")) return; // The board has the whole name.
    const cutter = lines.flatMap((line) => [X, Y].map((axis) => cutterOf(element, line, axis)));
    const first = cutter.find(Boolean);
    if (first)
      report("cut off", element, text, `by ${first === root ? "the screen" : nameOf(first)}`);
  }

  function checkWords(node) {
    for (const { 0: word, index } of node.data.matchAll(/[\p{L}\p{M}\p{N}\u200c]{2,}/gu)) {
      const tops = rectsOf(node, index, index + word.length).map((rect) => rect.top);
      const broken = Math.max(...tops) - Math.min(...tops) > sizeOf(node.parentElement) / 2;
      if (broken && word.length <= longestWord) {
        report("broken word", node.parentElement, word, "is on two lines");
      }
    }
  }

  const textsOf = (element) =>
    [...element.childNodes].filter((node) => node instanceof Text && node.data.trim());

  function paintsAt(element, x, y) {
    if (!isShown(element) || (overlays && element.closest(overlays))) return false;
    const style = styleOf(element);
    const isSolid = (colour, opacity = 1) =>
      colour !== "none" &&
      (/(?:rgba.*,|\/) ([\d.]+)\)$/.exec(colour)?.[1] ?? 1) * opacity * style.opacity > 0.5;
    if (element instanceof SVGGeometryElement) return isSolid(style.fill, style.fillOpacity);
    if (element.matches("img, use") || isSolid(style.backgroundColor)) return true;
    if (style.backgroundImage !== "none") return true;
    const holds = (line) => line.left < x && x < line.right && line.top < y && y < line.bottom;
    return textsOf(element).flatMap(linesOf).some(holds);
  }

  function checkCovered(element, text, lines) {
    for (const { left, right, top, bottom } of lines) {
      const inset = Math.min(3, (right - left) / 2);
      for (const x of [left + inset, (left + right) / 2, right - inset]) {
        const y = (top + bottom) / 2;
        // Finding only the topmost is much quicker, and nearly always enough.
        if (document.elementFromPoint(x, y)?.contains(element) ?? true) continue;
        const stack = document.elementsFromPoint(x, y);
        // Text that is scrolled out of sight is not in the stack.
        const above = stack.slice(0, Math.max(0, stack.indexOf(element)));
        const cover = above.find((other) => !other.contains(element) && paintsAt(other, x, y));
        if (cover) return report("covered", element, text, `by ${nameOf(cover)}`);
      }
    }
  }

  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  /** What is typed in a field scrolls; a list's choice and a placeholder do not. */
  function checkField(field) {
    const text = field.selectedOptions?.[0]?.label ?? (field.value ? "" : field.placeholder);
    const style = styleOf(field);
    checkSize(field, text || field.value);
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const padding = Number.parseFloat(style.paddingLeft) + Number.parseFloat(style.paddingRight);
    if (pen.measureText(text ?? "").width > field.clientWidth - padding + SLACK) {
      report("cut off", field, text, "by its field");
      return;
    }
    // A field clips at its own border, so only what is inside that counts.
    const [[left, right], [top, bottom]] = [X, Y].map((axis) => spanOf(field, axis));
    checkCut(field, text || field.value, [{ left, right, top, bottom }]);
  }

  function checkTarget(target) {
    const inSentence = styleOf(target).display === "inline" && textsOf(target.parentElement).length;
    if (inSentence) return;
    const boxes = [target, ...(target.labels ?? [])].map((each) => each.getBoundingClientRect());
    // A small control may take its taps through a larger box that it lays over itself.
    for (const style of ["::before", "::after"].map((part) => getComputedStyle(target, part))) {
      if (style.content === "none" || style.position !== "absolute") continue;
      boxes.push({
        width: Number.parseFloat(style.width),
        height: Number.parseFloat(style.height),
      });
    }
    if (boxes.some(({ width, height }) => Math.min(width, height) >= minTarget - 0.5)) return;
    const size = `is ${Math.round(boxes[0].width)} by ${Math.round(boxes[0].height)} px`;
    report("small target", target, target.ariaLabel ?? target.textContent, size);
  }

  function check(element) {
    if (element.matches(NO_TEXT) || !isShown(element)) return;
    if (isVisible(element)) checkOwn(element);
    for (const child of element.children) check(child);
  }

  function checkOwn(element) {
    for (const node of textsOf(element)) {
      const lines = linesOf(node);
      if (!lines.length) continue;
      checkSize(element, node.data);
      checkCut(element, node.data, lines);
      checkCovered(element, node.data, lines);
      if (lines.length > 1) checkWords(node);
    }
    for (const style of ["::before", "::after"].map((part) => getComputedStyle(element, part))) {
      if (/^"[^"]*[\p{L}\p{N}]/u.test(style.content)) checkSize(element, style.content, style);
    }
    if (element.matches("select, input:read-write")) checkField(element);
    if (element.matches(TARGETS) && !element.closest("[inert]")) checkTarget(element);
    const scrolls = ["auto", "scroll"].includes(styleOf(element).overflowX);
    const excess = element.scrollWidth - element.clientWidth;
    if (scrolls && excess > SLACK) report("scrolls sideways", element, "", `by ${excess} px`);
  }

  // Otherwise `elementsFromPoint` would miss whatever lets taps through.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { pointer-events: auto !important }");
  document.adoptedStyleSheets.push(sheet);
  const dialog = [...document.querySelectorAll("dialog:modal")].at(-1);
  for (const element of (dialog ?? document.body).children) check(element);
  document.adoptedStyleSheets.pop();

  const excess = root.scrollWidth - root.clientWidth;
  if (excess > 0) problems.add(`scrolls sideways: the page, by ${excess} px`);
  return [...problems];
};
