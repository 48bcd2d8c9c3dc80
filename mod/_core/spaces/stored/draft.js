import { isMap, isScalar, isSeq, Scalar, stringify, YAMLMap, YAMLSeq } from "yaml";
import { refusal } from "../errors.js";
import { parseFile } from "./formats.js";

const STYLE = { lineWidth: 0, flowCollectionPadding: false };

/** A file that is being edited. It keeps comments and unknown keys, and throws for a file that cannot be read. */
export class Draft {
  #file;
  #schema;
  #document;
  #before;

  constructor(file, schema) {
    const { document, data } = parseFile(file, schema);
    this.#file = file;
    this.#schema = schema;
    this.#document = document;
    this.#before = document.toString(STYLE);
    /** The content as it was read. */
    this.data = data;
  }

  static ofNewFile(path, schema) {
    return new Draft({ path, content: `schema: ${schema}\n`, version: null }, schema);
  }

  set(key, value) {
    setIn(this.#document.contents, key, value);
  }

  setEntry(key, id, value) {
    setIn(this.#collection(key, YAMLMap, "map"), id, value);
  }

  append(key, id) {
    this.#collection(key, YAMLSeq, "list").add(scalarOf(id));
  }

  /** Takes `id` out of the list or map under `key`. */
  remove(key, id) {
    const node = this.#document.get(key, true);
    if (isMap(node)) node.delete(id);
    if (isSeq(node)) node.items = node.items.filter((item) => item?.value !== id);
  }

  /** For `fileChange`: a write that names the version which was read, or none if nothing has changed. */
  changes() {
    const { path, version } = this.#file;
    const content = this.#document.toString(STYLE);
    if (content === this.#before) return [];
    // What could not be read back must not be written.
    parseFile({ path, content }, this.#schema);
    return [{ path, content, version }];
  }

  #collection(key, Kind, kindName) {
    const found = this.#document.get(key, true);
    if (found instanceof Kind) {
      if (found.items.length === 0) found.flow = false;
      return found;
    }
    if (this.data[key] != null)
      throw refusal("invalid", `${this.#file.path} is left as it is: its "${key}" must be a plain ${kindName}.`);
    const made = Object.assign(new Kind(), { commentBefore: found?.comment });
    this.#document.set(key, made);
    return made;
  }
}

function setIn(map, key, value) {
  const old = map.get(key, true);
  if (isScalar(old) && old.value === String(value)) return;
  const { comment, commentBefore, anchor } = old ?? {};
  map.set(map.has(key) ? key : scalarOf(key), Object.assign(scalarOf(value), { comment, commentBefore, anchor }));
}

/** Text is quoted where another reader might take it for a number, or a position for two entries. */
function scalarOf(value) {
  const scalar = new Scalar(String(value));
  if (typeof value !== "string") return scalar;
  // A block that holds only blanks would not be read back as it was.
  if (value.includes("\n")) scalar.type = value.trim() ? Scalar.BLOCK_LITERAL : Scalar.QUOTE_DOUBLE;
  else if (stringify(value).startsWith('"') || /^-?\d+,-?\d+$/.test(value)) scalar.type = Scalar.QUOTE_DOUBLE;
  return scalar;
}
