#!/usr/bin/env node
import { createRequire } from "node:module";
import { cac } from "cac";
import { UserError } from "../compiler/errors.ts";
import { say } from "./options.ts";

const LAYER = ["--layer <dir>", "Lay a folder that holds mod/ over the app (repeatable)"] as const;
const HOST = ["--host <host>", "Address to listen on (default: 127.0.0.1)"] as const;
const DATA = ["--data <dir>", "Where the service files keeps homes (default: .seamwork/data, in the app)"] as const;
const APP = ["--app <dir>", "The app (default: the current folder)"] as const;
const SCRIPTS = ["--allow-scripts", "Offer run_skill_script over MCP"] as const;
const TAGS = ["--tags <a,b>", "Context tags that are present (repeatable)"] as const;
const DOMAIN = ["--domain <name>", "A domain that is on, in place of the default ones (repeatable)"] as const;
const AGENT = ["--agent <id>", "Offer only the skills that this agent may use"] as const;

const SWITCHES = new Map([
  ["--allow-scripts", "--allowScripts"],
  ["--single-user", "--singleUser"],
  ["--password-stdin", "--passwordStdin"],
  ["--keep-tokens", "--keepTokens"],
  ["--delete-files", "--deleteFiles"],
]);

const cli = cac("seamwork");

// Each command is imported when it runs, so that `--help` does not wait for Vite.
cli
  .command("dev [app]", "Start the development server")
  .option("--port <port>", "Port to listen on (default: 5173, or the next free one)")
  .option(...SCRIPTS)
  .option(...HOST)
  .option(...LAYER)
  .option(...DATA)
  .action(async (app, flags) => (await import("./dev.ts")).dev(app, flags));

cli
  .command("build [app]", "Write static files for any host")
  .option("--out <dir>", "Output folder (default: build, in the app)")
  .option("--base <path>", "Path under which the files will be hosted, such as /sub/")
  .option(...LAYER)
  .action(async (app, flags) => (await import("./build.ts")).build(app, flags));

cli
  .command("serve [app]", "Start the production server")
  .option("--port <port>", "Port to listen on (default: 4173)")
  .option(...SCRIPTS)
  .option("--single-user", "Offer the app's services with no login, since only you can reach the server")
  .option(...HOST)
  .option(...LAYER)
  .option(...DATA)
  .action(async (app, flags) => (await import("./serve.ts")).serve(app, flags));

cli
  .command("check [app]", "Find mistakes without a browser, and write the app's types")
  .option("--json", "Print the findings as JSON")
  .option("--strict", "Fail on warnings too")
  .option(...LAYER)
  .option(...DATA)
  .action(async (app, flags) => (await import("./check.ts")).check(app, flags));

cli
  .command("graph [app]", "Print who extends whom, as Mermaid")
  .option("--json", "Print it as JSON")
  .option(...LAYER)
  .option(...DATA)
  .action(async (app, flags) => (await import("./graph.ts")).graph(app, flags));

cli
  .command("new [kind] [name]", "Make an app, module, contribution, hook or skill")
  .option("--app <dir>", "The app to add to (default: the current folder)")
  .option("--module <author/repo>", "The module that gets a contribution, hook or skill")
  .option("--name <name>", "The file's name, without its ending (default: the module's)")
  .option(...LAYER)
  .action(async (kind, name, flags) => (await import("./new/index.ts")).create(kind, name, flags));

cli
  .command("skills [action] [...subject]", "list, search QUERY, show ID, explain ID or run ID SCRIPT")
  .option("--input <json>", "The script's input, or @FILE (run)")
  .option("--app <dir>", "An app, or any folder with skills (default: the current folder)")
  .option(...TAGS)
  .option(...DOMAIN)
  .option(...AGENT)
  .option("--json", "Print JSON")
  .option(...LAYER)
  .option(...DATA)
  .action(async (action, subject, flags) => (await import("./skills/index.ts")).skills(action, subject, flags));

cli
  .command("mcp [app]", "Offer the skills to an agent, over MCP on standard input and output")
  .option(...TAGS)
  .option(...DOMAIN)
  .option(...AGENT)
  .option(...SCRIPTS)
  .option("--config", "Print the plugins' MCP servers as a client's config, and start nothing")
  .option(...LAYER)
  .option(...DATA)
  .action(async (app, flags) => (await import("./mcp.ts")).mcp(app, flags));

cli
  .command("user [action] [...names]", "add, remove, list, passwd, token, tokens, revoke, promote or demote NAME")
  .option("--password-stdin", "Read the password from standard input (add, passwd)")
  .option("--admin", "Make them an admin (add)")
  .option("--group <name>", "A group to join, which is made if need be (add; repeatable)")
  .option("--full-name <name>", "What to call them (add)")
  .option("--keep-tokens", "Let their tokens outlast the old password (passwd)")
  .option("--label <text>", "What the token is for (token)")
  .option("--delete-files", "Delete their files, which are otherwise kept (remove)")
  .option("--json", "Print JSON (list, tokens)")
  .option(...APP)
  .option(...DATA)
  .action(async (action, names, flags) => (await import("./user.ts")).user(action, names, flags));

cli
  .command("group [action] [...names]", "add, remove or list NAME; add-member or remove-member NAME USER")
  .option("--manager", "Let them write the group's files (add-member)")
  .option("--delete-files", "Delete its files, which are otherwise kept (remove)")
  .option("--json", "Print JSON (list)")
  .option(...APP)
  .option(...DATA)
  .action(async (action, names, flags) => (await import("./group.ts")).group(action, names, flags));

cli.help().version(createRequire(import.meta.url)("../../package.json").version);

try {
  // The parser knows a switch only by its camel-case name, and would take the next word for its value.
  const argv = process.argv.map((word) => SWITCHES.get(word) ?? word);
  const { args, options } = cli.parse(argv, { run: false });
  if (cli.matchedCommand) await cli.runMatchedCommand();
  else if (options.help || options.version) process.exitCode = 0;
  else if (args[0]) throw new UserError(`"${args[0]}" is not a command. Run "seamwork --help" for the list.`);
  else cli.outputHelp();
} catch (error) {
  if (!(error instanceof UserError) && (error as Error).name !== "CACError") throw error;
  for (const line of (error as Error).message.split("\n")) say(line, console.error);
  process.exit(1);
}
