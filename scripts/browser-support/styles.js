// Finds the features that a style sheet uses, by their names in the compatibility data.

import { parse, property, walk } from "css-tree";
import { DATA, entryOf } from "./data.js";

const NESTING = "css.selectors.nesting";
const TYPES = indexTypes(DATA.css.types, "css.types");

/** The data files functions and units under their types, at any depth. The shallowest wins. */
function indexTypes(entry, path) {
  const keys = Object.keys(entry).filter((key) => key !== "__compat");
  const deeper = keys.flatMap((key) => [...indexTypes(entry[key], `${path}.${key}`)]);
  return new Map([...deeper, ...keys.map((key) => [key, `${path}.${key}`])]);
}

export function styleFeatures(file, text) {
  const uses = [];
  const sheet = parse(text, { positions: true, parseCustomProperty: true });
  walk(sheet, function (node) {
    // What is inside `@supports` has asked first.
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    // The data does not say which values a prefixed property takes.
    if (this.declaration && prefixesOf(this.declaration, this.block).some(Boolean)) return;
    const prefixes = node.type === "Declaration" ? prefixesOf(node, this.block) : [];
    for (const feature of featuresOf(node, this).filter((each) => each && entryOf(each))) {
      uses.push({ file, line: node.loc.start.line, feature, prefixes });
    }
  });
  return uses;
}

/** Gives the prefixes with which a block repeats a declaration. */
function prefixesOf(declaration, block) {
  const siblings = block?.children.toArray().filter(({ type }) => type === "Declaration") ?? [];
  return siblings
    .map((each) => property(each.property))
    .filter(({ basename }) => basename === property(declaration.property).basename)
    .map(({ vendor }) => vendor);
}

function featuresOf(node, { rule, atrule, declaration, function: call }) {
  const owner = declaration && `css.properties.${declaration.property}`;
  switch (node.type) {
    case "Rule":
    case "NestingSelector":
      return rule ? [NESTING] : [];
    case "Raw": // The parser gives up on a nested rule that does not start with `&`.
      return rule && node.value.includes("{") ? [NESTING] : [];
    case "Atrule":
      return [`css.at-rules.${node.name}`, rule && NESTING];
    case "Feature":
      return [`css.at-rules.${atrule.name}.${node.name}`];
    case "FeatureFunction":
      return [`css.at-rules.container.${node.feature}_queries_for_custom_properties`];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return node.name.startsWith("-") ? [] : [`css.selectors.${node.name}`];
    case "Declaration": // A prefixed one is meant for some browsers only.
      return property(node.property).vendor ? [] : [`css.properties.${node.property}`];
    case "Identifier":
      if (call) return node.name === "from" ? [`${TYPES.get(call.name)}.relative_syntax`] : [];
      return owner ? [`${owner}.${node.name}`] : [];
    case "Function":
      return [TYPES.get(node.name), owner && `${owner}.${node.name}`];
    case "Dimension":
      return [`css.types.length.${node.unit}`];
    default:
      return [];
  }
}
