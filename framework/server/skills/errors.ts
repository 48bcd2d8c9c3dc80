import { FileError, type FileErrorCode } from "../../home/errors.ts";
import { Refusal } from "../refusal.ts";

const FILE_STATUSES: Record<FileErrorCode, number> = {
  "not-found": 404,
  exists: 409,
  stale: 409,
  invalid: 409,
  "too-large": 413,
  unavailable: 503,
  unconfirmed: 500,
  "no-space": 507,
};

/** A fault of the home's files as the API says it. Any other is left as it is. */
export function asRefusal(error: unknown): unknown {
  return error instanceof FileError ? new Refusal(FILE_STATUSES[error.code], error.message) : error;
}
