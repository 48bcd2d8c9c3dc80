import { UserError } from "../../compiler/errors.ts";

/** A refusal, in words that fit both the command line and HTTP. */
export class AccountError extends UserError {
  readonly status: number;
  readonly field?: string;
  readonly retryAfterSeconds?: number;

  constructor(status: number, message: string, more: Pick<AccountError, "field" | "retryAfterSeconds"> = {}) {
    super(message);
    this.status = status;
    this.field = more.field;
    this.retryAfterSeconds = more.retryAfterSeconds;
  }

  get headers(): Record<string, string> {
    return {
      "cache-control": "no-store",
      ...(this.status === 401 && { "www-authenticate": 'Bearer realm="seamwork"' }),
      ...(this.retryAfterSeconds && { "retry-after": String(this.retryAfterSeconds) }),
    };
  }
}

/** Anything but a refusal is thrown on. */
export function toResponse(error: unknown): Response {
  if (!(error instanceof AccountError)) throw error;
  const { message, field, status, headers } = error;
  return Response.json({ error: { message, field } }, { status, headers });
}
