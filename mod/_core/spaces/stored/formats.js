// What the two kinds of file mean. Reading is lenient, and a file that cannot be read yields an `error`.
import { isMap, isScalar, parseDocument, visit } from "yaml";
import { refusal } from "../errors.js";

export const SPACE_SCHEMA = "spaces/v2";
export const WIDGET_SCHEMA = "space-widget/v1";
const MAX_CHARACTERS = 1_000_000;

/** Scalars stay text, so that an id such as `007` is read, and a number under an unknown key kept, as it was typed. */
const AS_TYPED = { schema: "failsafe", customTags: ["null"], logLevel: "error", uniqueKeys: false };

export function parseFile({ path, content, error }, schema) {
  const unreadable = (reason) => refusal("invalid", `${path} ${reason}`);
  if (error) throw refusal("invalid", error);
  if (content.length > MAX_CHARACTERS) throw unreadable("is over the limit of a million characters.");

  const document = parseDocument(content, AS_TYPED);
  let data;
  try {
    if (document.errors.length > 0) throw document.errors[0];
    assertUniqueKeys(document);
    data = document.toJS();
  } catch ({ message }) {
    throw unreadable(`is not valid YAML: ${message.split("\n")[0].replace(/:$/, "")}.`);
  }
  if (!isMap(document.contents)) throw unreadable(`must be a map of keys, starting with "schema: ${schema}".`);
  if ((data.schema ?? schema) !== schema)
    throw unreadable(`has the schema "${textOf(data.schema)}", and only "${schema}" is known. It is left as it is.`);
  return { document, data };
}

/** The library's own check takes quadratic time, and would freeze the page on a long file. */
function assertUniqueKeys(document) {
  visit(document, {
    Map(_, { items }) {
      const seen = new Set();
      for (const { value } of items.map(({ key }) => key).filter(isScalar)) {
        if (seen.has(value)) throw new Error(`Map keys must be unique, and "${value}" comes twice`);
        seen.add(value);
      }
    },
  });
}

function dataOf(file, schema) {
  try {
    return { data: parseFile(file, schema).data };
  } catch (error) {
    return { data: {}, error: error.message };
  }
}

function textOf(value) {
  return typeof value === "string" ? value : "";
}

function textsById(map) {
  return new Map(Object.entries(map ?? {}).map(([id, value]) => [id, textOf(value)]));
}

export function settingsOf(id, data) {
  return {
    title: textOf(data.title).trim() || id,
    icon: textOf(data.icon),
    icon_color: textOf(data.icon_color),
    agent_instructions: textOf(data.agent_instructions),
  };
}

export function placesOf(data) {
  return {
    order: Array.isArray(data.layout_order) ? data.layout_order.map(textOf) : [],
    sizes: textsById(data.sizes),
    positions: textsById(data.positions),
  };
}

/** One spelling of line ends, so that line numbers and `find` mean the same to every reader. */
export function sourceOf(renderer) {
  return textOf(renderer).replace(/\r\n?/g, "\n").trimEnd();
}

export function toSpace(id, file) {
  const { data, error } = dataOf(file, SPACE_SCHEMA);
  return { summary: { id, ...settingsOf(id, data), ...(error && { error }) }, places: placesOf(data) };
}

/** The file's name is the id, whatever the file says, so that a copied file is a new widget. */
export function toWidget(id, file) {
  const { data, error } = dataOf(file, WIDGET_SCHEMA);
  const source = sourceOf(data.renderer);
  return {
    id,
    path: file.path,
    version: file.version,
    name: textOf(data.name).trim() || id,
    cols: textOf(data.cols),
    rows: textOf(data.rows),
    source,
    error: error ?? (source ? undefined : `${file.path} has no "renderer".`),
  };
}
