// Finds the syntax, built-ins and web APIs that scripts use. Types tell whose member a name is.

import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "acorn";
import ts from "typescript";
import { entryOf } from "./data.js";

const TSCONFIG = new URL("../../tsconfig.json", import.meta.url);

/** The oldest browsers read all of ES2023. The notice to older ones must be read by any. */
export function syntaxError(file, text) {
  const notice = basename(file) === "old-browser.js";
  try {
    parse(text, notice ? { ecmaVersion: 5 } : { ecmaVersion: 2023, sourceType: "module" });
    return null;
  } catch (error) {
    return error;
  }
}

export function scriptFeatures(files) {
  const settings = ts.getParsedCommandLineOfConfigFile(
    fileURLToPath(TSCONFIG),
    { lib: ["lib.esnext.full.d.ts"] },
    ts.sys,
  );
  const program = ts.createProgram(files, settings.options);
  const checker = program.getTypeChecker();
  const isBuiltIn = (symbol) =>
    symbol?.declarations?.some((each) => program.isSourceFileDefaultLibrary(each.getSourceFile()));

  /** The names of a type and of all that it extends. */
  function ownersOf(type) {
    if (type.isUnionOrIntersection()) return type.types.flatMap(ownersOf);
    const apparent = checker.getApparentType(type);
    const declared = apparent.target ?? apparent;
    const bases = declared.isClassOrInterface() ? checker.getBaseTypes(declared) : [];
    return [nameInData(declared.symbol?.name ?? ""), ...bases.flatMap(ownersOf)];
  }

  function memberOf(receiver, name) {
    const type = checker.getNonNullableType(checker.getTypeAtLocation(receiver));
    const owners = ownersOf(type).flatMap((owner) => [
      `api.${owner}.${name}`,
      `javascript.builtins.${owner}.${name}`,
      `javascript.builtins.Intl.${owner}.${name}`,
    ]);
    const text = ts.isIdentifier(receiver) && isBuiltIn(checker.getSymbolAtLocation(receiver)) && receiver.text;
    const global = text === "window" || text === "globalThis" ? [globalOf(name)] : [];
    return [...owners, `api.${text}.${name}_static`, ...global].find(isKnown);
  }

  function featureOf(node) {
    if (ts.isAwaitExpression(node) && !ts.findAncestor(node, ts.isFunctionLike)) {
      return "javascript.operators.await.top_level";
    }
    if (ts.isPropertyAccessExpression(node)) return memberOf(node.expression, node.name.text);
    if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
      return memberOf(node.parent, (node.propertyName ?? node.name).text);
    }
    if (!ts.isIdentifier(node) || node.parent.name === node) return undefined;
    const feature = globalOf(node.text);
    if (!feature) return undefined;
    const symbol = checker.getSymbolAtLocation(node);
    return !symbol?.declarations || isBuiltIn(symbol) ? feature : undefined;
  }

  /** A call may also name an option, an event, or an element with its attributes. */
  function featuresOfCall({ expression, arguments: given }) {
    const keys = given
      .filter(ts.isObjectLiteralExpression)
      .flatMap(({ properties }) => properties.map(({ name }) => name?.text ?? ""));
    const word = given[0] && ts.isStringLiteral(given[0]) && given[0].text;
    if (word && expression.text === "h") {
      return [`html.elements.${word}`, ...keys.map((key) => attributeOf(word, key.toLowerCase()))];
    }
    if (word && (expression.name ?? expression).text === "addEventListener") {
      const event = `${word}_event`;
      return [expression.name ? memberOf(expression.expression, event) : globalOf(event)];
    }
    const callee = keys.length && featureOf(expression);
    return callee ? keys.map((key) => `${callee}.options_${key}_parameter`) : [];
  }

  return files.flatMap((file) => {
    const [source, uses] = [program.getSourceFile(file), []];
    (function visit(node) {
      const features = [featureOf(node), ...(ts.isCallExpression(node) ? featuresOfCall(node) : [])];
      for (const feature of features.filter(isKnown)) {
        const line = source.getLineAndCharacterOfPosition(node.getStart()).line + 1;
        uses.push({ file, line, feature });
      }
      ts.forEachChild(node, visit);
    })(source);
    return uses;
  });
}

/** Gives the data's name for one of TypeScript's built-in types. */
function nameInData(name) {
  return name
    .replace(/^Readonly|Constructor$/, "")
    .replace(/^IteratorObject$/, "Iterator")
    .replace(/.+\d(Clamped)?Array$/, "TypedArray");
}

function isKnown(feature) {
  return Boolean(feature && entryOf(feature));
}

function globalOf(name) {
  return [`api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`].find(isKnown);
}

function attributeOf(tag, name) {
  const event = `${name.replace(/^on|capture$/g, "")}_event`;
  const places = name.startsWith("on")
    ? [`api.Element.${event}`, `api.HTMLElement.${event}`]
    : [`html.elements.${tag}.${name}`, `html.global_attributes.${name}`];
  return places.find(isKnown);
}
