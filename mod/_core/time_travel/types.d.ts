declare namespace Seamwork {
  interface HistoryFile {
    path: string;
    kind: "created" | "changed" | "deleted" | "moved" | "folder";
    /** Only for a move. */
    fromPath?: string;
  }

  interface HistoryStep {
    id: string;
    /** In ISO 8601. */
    at: string;
    files: HistoryFile[];
    /** The step that this one has undone, wholly or for one file. */
    undoes?: string;
    /** Why it has no diff, and cannot be undone. */
    problem?: string;
  }

  interface Space {
    timeTravel: {
      /** Newest first. With `path`, only the steps that touch that file or folder. */
      list(options?: { path?: string; limit?: number }): Promise<HistoryStep[]>;
      /** Each file has a unified `patch`, or else a `summary`. */
      diff(id: string, options?: { path?: string }): Promise<(HistoryFile & { patch?: string; summary?: string })[]>;
      /** Without `overwrite`, it rejects with the code `changed-since` if a file has been changed again. */
      undo(id: string, options?: { path?: string; overwrite?: boolean }): Promise<{ paths: string[] }>;
    };
  }
}
