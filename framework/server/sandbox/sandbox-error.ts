/** Why nothing was run. A script that fails is a result, and no error. */
export class SandboxError extends Error {
  readonly status: 400 | 404 | 413 | 429 | 503;
  /** The argument at fault. */
  readonly field: string | undefined;

  constructor(status: SandboxError["status"], message: string, field?: string) {
    super(message);
    this.status = status;
    this.field = field;
  }
}
