import { say } from "../options.ts";

export function write(output: string | Uint8Array): void {
  // A reader such as `head` may have left.
  process.stdout.on("error", (error) => {
    if (error.code !== "EPIPE") throw error;
  });
  process.stdout.write(output);
}

export function warn(lines: string[]): void {
  for (const line of lines) say(line, console.error);
}

/** A cloned folder's text must not be able to steer the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
}
