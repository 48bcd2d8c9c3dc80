export type FileErrorCode =
  "not-found" | "exists" | "stale" | "invalid" | "too-large" | "no-space" | "unavailable" | "unconfirmed";

export class FileError extends Error {
  code: FileErrorCode;

  constructor(code: FileErrorCode, message: string) {
    super(message);
    this.name = "FileError";
    this.code = code;
  }
}
