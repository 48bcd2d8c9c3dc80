import { UserError } from "../../compiler/errors.ts";

export interface Question {
  /** What is asked for, such as "a seam". */
  subject: string;
  /** How to give it on the command line. */
  usage: string;
  choices?: string[];
}

/** The value that was given or, in a terminal, one that the person types or picks. */
export async function ask(given: string | undefined, { subject, usage, choices = [] }: Question): Promise<string> {
  if (given !== undefined) return given;
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    const list = choices.length > 0 ? ` The choices are: ${choices.join(", ")}` : "";
    throw new UserError(`Name ${subject}, as in: ${usage}.${list}`);
  }

  const { autocomplete, isCancel, text } = await import("@clack/prompts");
  const answer =
    choices.length > 0
      ? await autocomplete({ message: `Choose ${subject}`, options: choices.map((value) => ({ value })), maxItems: 12 })
      : await text({ message: `Name ${subject}`, placeholder: usage.split(" ").at(-1) });
  if (isCancel(answer) || !answer) throw new UserError("Nothing was written.");
  return answer;
}

/** Slash-separated names that stay inside their folder, are published, and need no quoting in a template. */
export function checked(name: string, what: string, segments?: 1 | 2): string {
  const parts = name.split("/");
  const isSafe = parts.every((part) => /^[\p{L}\d_][\p{L}\d_.@+-]*$/u.test(part));
  if (!isSafe) throw new UserError(`"${name}" is not ${what}. Use letters, digits, "_", "-" and ".".`);
  if (segments && segments !== parts.length)
    throw new UserError(`"${name}" is not ${what}. Write it with ${segments === 1 ? "no" : "one"} "/".`);
  return name;
}
