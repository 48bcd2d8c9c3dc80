import { FileError, type FileErrorCode } from "../../home/errors.ts";

/** A refusal, with its HTTP status and the field at fault, such as `scripts[0].language`. */
export class ApiError extends Error {
  readonly status: number;
  readonly field: string | undefined;

  constructor(status: number, message: string, field?: string) {
    super(message);
    this.status = status;
    this.field = field;
  }
}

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

export function toApiError(error: unknown): ApiError {
  if (error instanceof ApiError) return error;
  if (error instanceof FileError) return new ApiError(FILE_STATUSES[error.code], error.message);
  // Its own words may name places on this machine.
  console.error(error);
  return new ApiError(500, "The server failed. Its log has the cause.");
}
