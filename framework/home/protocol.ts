// What a page asks of a home, wherever that is.
import type { Bytes } from "./volume.ts";

export const FILES_PATH = "api/files";
export const MAX_FILE_BYTES = 32 * 2 ** 20;
export const MAX_CALL_BYTES = 64 * 2 ** 20;
export const MAX_CALL_FILES = 20_000;
/** Listed only when it is asked for by name. */
export const HISTORY_FOLDER = ".history";

interface Conditions {
  /** The version that the file must have, or `null` if it must not exist. */
  version?: string | null;
  /** Where there is no such file, does nothing in place of failing. */
  ifPresent?: boolean;
}

export type Operation = Conditions &
  (
    | { type: "replace" | "append" | "prepend"; path: string; bytes: Bytes }
    | { type: "folder" | "delete"; path: string }
    | { type: "copy" | "move"; path: string; toPath: string }
  );

export interface Changed {
  /** What has been written, made or deleted, or where a copy or move has led. */
  path: string;
  /** Only for a write. */
  version?: string;
}

export interface FileInfo {
  path: string;
  isDirectory: boolean;
  /** In ISO 8601. */
  modifiedAt: string;
  size: number;
  version?: string;
}

export interface HomeCalls {
  /** With `ifPresent`, a missing file is left out. */
  read(request: { paths: string[]; ifPresent?: boolean }): Promise<{ path: string; bytes: Bytes; version: string }[]>;
  info(request: { path: string }): Promise<FileInfo>;
  list(request: { path: string; recursive?: boolean; endsWith?: string }): Promise<{ path: string; paths: string[] }>;
  /** Judges every operation by the home as it was before, and does none if one is refused. */
  change(request: { operations: Operation[] }): Promise<Changed[]>;
}

/** A line of JSON, and then the bytes that it has under the key `bytes`, as they are. */
export function encodeMessage(message: unknown): Blob {
  const parts: Bytes[] = [];
  function lift(this: { bytes: Bytes }, key: string, value: unknown): unknown {
    if (key !== "bytes") return value;
    parts.push(this.bytes);
    return this.bytes.length;
  }
  const head = JSON.stringify(message, lift);
  return new Blob([`${head}\n`, ...parts]);
}

/** `vet` sees the JSON before it is parsed. */
export function decodeMessage(whole: Bytes, vet?: (json: string) => void): unknown {
  let offset = whole.indexOf(10) + 1;
  const head = new TextDecoder().decode(whole.subarray(0, offset));
  vet?.(head);
  const message = JSON.parse(head, (key, length) => {
    if (key !== "bytes") return length;
    if (!Number.isInteger(length) || length < 0) throw new Error("A length is not valid.");
    offset += length;
    return whole.subarray(offset - length, offset);
  });
  if (offset !== whole.length) throw new Error("The message is cut short.");
  return message;
}
