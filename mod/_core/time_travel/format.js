// How history lies in the home. docs/history.md describes it.
export const FORMAT = 1;
export const HISTORY = "~/.history/";
export const ORDER = `${HISTORY}order.txt`;
export const SIZES = `${HISTORY}sizes.json`;
export const ID = /\d{13}-[0-9a-f]{8}/g;
export const MAX_DIFF_BYTES = 2 ** 20;

const OPERATIONS = ["replace", "append", "prepend", "folder", "copy", "move", "delete"];

export const folderOf = (id) => `${HISTORY}${id}/`;
export const recordPath = (id) => `${folderOf(id)}step.json`;
export const writtenPath = (id) => `${folderOf(id)}written`;
export const beforePath = (id, { number }) => `${folderOf(id)}before-${number}`;
export const afterPath = (id, { number }) => `${folderOf(id)}after-${number}`;

export function newId() {
  const [random] = crypto.getRandomValues(new Uint32Array(1));
  return `${String(Date.now()).padStart(13, "0")}-${random.toString(16).padStart(8, "0")}`;
}

export const timeOf = (id) => new Date(Number(id.slice(0, 13))).toISOString();

export const bare = (path) => path.replace(/\/$/, "");

/** Whether `path` is `other`, or lies in it. */
export const isWithin = (path, other) => `${bare(path)}/`.startsWith(`${bare(other)}/`);

export const recordWrite = (id, record) => ({
  operation: "replace",
  path: recordPath(id),
  content: JSON.stringify({ format: FORMAT, ...record }),
});

/** An append is made under the home's lock, so the lines are in the true order, whatever the tabs' clocks say. */
export const orderWrite = (id) => ({ operation: "append", path: ORDER, content: `${id}\n` });

export function parseRecord(bytes) {
  const record = JSON.parse(new TextDecoder().decode(bytes));
  if (record?.format > FORMAT) throw new Error(`it has format ${record.format}, and this release reads ${FORMAT}`);
  if (record?.format !== FORMAT || !Array.isArray(record.changes) || !record.changes.every(isChange))
    throw new Error("it is not the record of a step");
  return record;
}

function isChange(change) {
  const isPath = (path) => typeof path === "string" && path.startsWith("~/") && !isWithin(path, HISTORY);
  if (!OPERATIONS.includes(change?.operation) || !Number.isInteger(change.number)) return false;
  return isPath(change.path) && (change.operation !== "move" || isPath(change.fromPath));
}
