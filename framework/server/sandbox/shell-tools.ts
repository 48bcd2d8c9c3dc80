import { type PropertySchema, stringsSchema, type Tool } from "../../agent/tool.ts";
import { homeLayerOf } from "../person.ts";
import type { Workspace } from "../workspace.ts";
import { forModelToRead } from "./output.ts";
import { Shells } from "./shells.ts";

interface Arguments {
  session_id?: string;
  command: string;
  timeout_secs?: number;
}

const SESSION: PropertySchema = { type: "string", description: "From start_shell. Without it, the latest shell." };
const ALIASES = { session_id: ["shell_id"] };

export async function shellTools(workspace: Workspace): Promise<Tool[]> {
  const settings = () => workspace.host.site().settings.sandbox;
  const shells = await workspace.keep("shells", () => new Shells(homeLayerOf(workspace.person).folder, settings));
  const { timeout, network } = settings();
  /** The same person may have another agent at work. */
  const own = new Set<string>();

  function idOf({ session_id }: Arguments): string {
    const candidates = shells.ids().filter((id) => own.size === 0 || own.has(id));
    const id = session_id || candidates.at(-1);
    if (!id) throw new Error("No shell is open. Start one with start_shell.");
    return id;
  }

  const start: Tool = {
    name: "start_shell",
    description: `Start a Bash shell in a sandbox, ${network ? "with" : "with no"} network. It keeps its files and variables between commands. Gives its session_id.`,
    inputSchema: stringsSchema({}),
    async run(_: unknown, signal) {
      const id = await shells.start(signal);
      own.add(id);
      return JSON.stringify({ session_id: id });
    },
  };
  const execute: Tool = {
    name: "execute_shell",
    description:
      "Run a Bash command in a shell from start_shell. Gives stdout, stderr, exit_code, duration_ms and timed_out.",
    inputSchema: stringsSchema(
      { command: "One or more lines of Bash" },
      {
        session_id: SESSION,
        timeout_secs: { type: "integer", description: `When to end it. At most, and without it, ${timeout}.` },
      },
    ),
    aliases: ALIASES,
    async run(given: Arguments, signal) {
      const { command, timeout_secs } = given;
      if (command.trim() === "") throw new Error('The argument "command" must not be empty.');
      if (command.includes("\0")) throw new Error('The argument "command" must not hold a null character.');
      const seconds = timeout_secs && timeout_secs > 0 ? timeout_secs : undefined;
      return forModelToRead(await shells.execute(idOf(given), command, seconds, signal));
    },
  };
  const stop: Tool = {
    name: "stop_shell",
    description: "End a shell and all its processes, and delete its files.",
    inputSchema: stringsSchema({}, { session_id: SESSION }),
    aliases: ALIASES,
    async run(given: Arguments) {
      const id = idOf(given);
      await shells.stop(id);
      return JSON.stringify({ session_id: id, stopped: true });
    },
  };
  return [start, execute, stop];
}
