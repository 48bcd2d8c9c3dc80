export type Bytes = Uint8Array<ArrayBuffer>;

/** In the `home`, or among the `drafts`, where a file is made whole before it moves there. */
export type Place = readonly ["home" | "drafts", ...names: string[]];

export interface Stats {
  isDirectory: boolean;
  size: number;
  modifiedMs: number;
}

/** Where a home's bytes are kept: a server's disk, or a browser's storage. Every rule lies above this. */
export interface Volume {
  stat(place: Place): Promise<Stats | undefined>;
  entries(place: Place): Promise<[name: string, isDirectory: boolean][]>;
  read(place: Place): Promise<Bytes>;
  /** Only for a draft. `like` is the file that it will replace. */
  write(place: Place, bytes: Bytes, like?: Place): Promise<void>;
  /** With those above it. */
  makeFolder(place: Place): Promise<void>;
  /** Replaces a file at `to` in one step. */
  move(from: Place, to: Place): Promise<void>;
  /** With all that it holds. */
  remove(place: Place): Promise<void>;
  /** Resolves once all that has been done would outlast a power cut. */
  flush(): Promise<void>;
  /** Runs `work` while nothing else uses the home. */
  exclusively<T>(work: () => Promise<T>): Promise<T>;
}
