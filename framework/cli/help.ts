import { COMMANDS, type Command } from "./commands.ts";
import { FLAGS, type FlagName } from "./flags.ts";
import { inColumns } from "./terminal.ts";

function usageOf(name: string, { takes }: Command): string {
  return [name, ...takes.map((word) => `[${word}]`)].join(" ");
}

function indented(rows: string[][]): string {
  return inColumns(rows.map((row) => ["", ...row])).join("\n");
}

export function generalHelp(): string {
  const rows = [...COMMANDS].map(([name, command]) => [usageOf(name, command), command.about]);
  const closing = '"seamwork COMMAND --help" lists its options, and "seamwork --version" gives the version.';
  return `Usage: seamwork COMMAND [options]\n\nCommands:\n${indented(rows)}\n\n${closing}`;
}

export function helpFor(name: string, command: Command): string {
  const rows = Object.entries(command.flags).map(([flag, about]) => {
    const definition = FLAGS[flag as FlagName];
    return ["value" in definition ? `--${flag} ${definition.value}` : `--${flag}`, about];
  });
  return `Usage: seamwork ${usageOf(name, command)} [options]\n\n${command.about}\n\nOptions:\n${indented(rows)}`;
}
