import { UserError } from "../compiler/errors.ts";

/** Why a request is not carried out, in words that fit both the command line and HTTP. Any route may throw one. */
export class Refusal extends UserError {
  readonly status: number;
  /** The one at fault, such as `scripts[0].language`. */
  readonly field: string | undefined;
  /** For a 429. */
  readonly retryAfterSeconds: number;

  constructor(status: number, message: string, field?: string, retryAfterSeconds = 1) {
    super(message);
    this.status = status;
    this.field = field;
    this.retryAfterSeconds = retryAfterSeconds;
  }

  get headers(): Record<string, string> {
    return {
      "cache-control": "no-store",
      ...(this.status === 401 && { "www-authenticate": 'Bearer realm="seamwork"' }),
      ...(this.status === 429 && { "retry-after": String(this.retryAfterSeconds) }),
    };
  }
}

/** How Node fails the reading of a body whose sender has left. */
function isCutBody(error: unknown): boolean {
  return error instanceof Error && error.message === "aborted" && "code" in error && error.code === "ECONNRESET";
}

export function toResponse(error: unknown): Response {
  if (error instanceof Refusal) {
    const { message, field, status, headers } = error;
    return Response.json({ error: { message, field } }, { status, headers });
  }
  if (isCutBody(error)) return toResponse(new Refusal(400, "The body was cut short."));
  // Its own words may name places on this machine.
  console.error(error);
  return toResponse(new Refusal(500, "The server failed. Its log has the cause."));
}
