import type { FileErrorCode } from "../../home/errors.ts";

/** What HTTP calls each fault of a home's files. An API changes those that mean something else to its callers. */
export const FILE_STATUSES: Record<FileErrorCode, number> = {
  "not-found": 404,
  exists: 409,
  stale: 412,
  invalid: 400,
  "too-large": 413,
  unavailable: 500,
  unconfirmed: 500,
  "no-space": 507,
};
