import type { Changed, FileInfo } from "../../home/protocol.ts";

export type Encoding = "utf8" | "base64" | "bytes";
export type Content = string | ArrayBuffer | ArrayBufferView | Blob;

export interface Read<Body = string> {
  path: string;
  content: Body;
  version: string;
}

interface Conditions {
  /** The version that was read, or `null` for a file that must not exist yet. */
  version?: string | null;
}

export interface Write extends Conditions {
  path: string;
  content?: Content;
  encoding?: Encoding;
  operation?: "replace" | "append" | "prepend";
}

export interface Transfer extends Conditions {
  fromPath: string;
  toPath: string;
}

export interface Deletion extends Conditions {
  path: string;
}

/** One entry of `fileChange`. */
export type FileChange = { ifPresent?: boolean } & (
  | Write
  | (Deletion & { operation: "delete" })
  | (Transfer & { operation: "copy" | "move" })
);

export interface Several<T> {
  count: number;
  files: T[];
}

export interface FileApi {
  fileRead(path: string | { path: string; encoding?: "utf8" | "base64" }, encoding?: "utf8" | "base64"): Promise<Read>;
  fileRead(path: string, encoding: "bytes"): Promise<Read<Uint8Array>>;
  fileRead(request: {
    files: (string | { path: string; encoding?: Encoding })[];
    encoding?: Encoding;
    /** Leaves a missing file out, in place of failing. */
    ifPresent?: boolean;
  }): Promise<Several<Read>>;
  /** By path, less those that are missing. One that cannot be read has an `error`, and harms no other. */
  fileReadEach<Body = string>(
    paths: string[],
    encoding?: Encoding,
  ): Promise<Map<string, Read<Body> | { path: string; error: string }>>;
  fileWrite(path: string, content?: Content, encoding?: Encoding): Promise<Changed>;
  fileWrite(write: Write): Promise<Changed>;
  fileWrite(request: {
    files: Write[];
    encoding?: Encoding;
    operation?: Write["operation"];
  }): Promise<Several<Changed>>;
  fileList(
    path?: string | { path: string; recursive?: boolean; endsWith?: string },
    recursive?: boolean,
  ): Promise<{ path: string; paths: string[] }>;
  fileInfo(path: string | { path: string }): Promise<FileInfo>;
  fileCopy(from: string | Transfer, toPath?: string): Promise<Changed>;
  fileCopy(request: { files: Transfer[] }): Promise<Several<Changed>>;
  fileMove: FileApi["fileCopy"];
  fileDelete(path: string | Deletion): Promise<Changed>;
  fileDelete(request: { files: (string | Deletion)[] }): Promise<Several<Changed>>;
  /** Writes, copies, moves and deletes in one call. If one is refused, none is done. */
  fileChange(changes: FileChange[]): Promise<Several<Changed>>;
  /** Calls `listener` after each change that this page or another tab makes. Resolves to a function that ends it. */
  fileWatch(listener: (paths: string[]) => void): Promise<() => void>;
  userSelfInfo(): Promise<SelfInfo>;
}

export interface SelfInfo {
  username: string;
  fullName: string;
  groups: string[];
  managedGroups: string[];
  // These two are there only with accounts.
  isAdmin?: boolean;
  /** Add it to the name of a database in the browser, so that each person has their own. */
  storageKey?: string;
}
