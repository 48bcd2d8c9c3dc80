import { FileError } from "./errors.ts";

const MAX_PATH_BYTES = 900;
const MAX_NAME_BYTES = 255;

const encoder = new TextEncoder();

/** The names from the home down. Nothing is decoded, so `%2e` is three characters of a name. */
export function namesOf(path: unknown): string[] {
  const refusal = (reason: string): FileError =>
    new FileError("invalid", `${JSON.stringify(path)?.slice(0, 200)} is not a valid path: ${reason}.`);
  if (typeof path !== "string" || !/^~(\/|$)/.test(path)) throw refusal('it must start with "~/"');
  if (/[\\\p{Cc}\p{Cs}]/u.test(path)) throw refusal("it holds a backslash or a control character");
  if (isLonger(path, MAX_PATH_BYTES)) throw refusal(`it is longer than ${MAX_PATH_BYTES} bytes`);

  const names = path
    .split("/")
    .slice(1)
    .filter((name) => name !== "" && name !== ".");
  if (names.includes("..")) throw refusal('it holds ".."');
  if (names.some((name) => isLonger(name, MAX_NAME_BYTES)))
    throw refusal(`a name is longer than ${MAX_NAME_BYTES} bytes`);
  return names;
}

function isLonger(text: string, bytes: number): boolean {
  return text.length * 3 > bytes && encoder.encode(text).length > bytes;
}

/** A folder's path ends in a slash. */
export function pathOf(names: readonly string[], isFolder = false): string {
  return ["~", ...names].join("/") + (isFolder ? "/" : "");
}
