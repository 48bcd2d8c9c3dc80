import type { FlagName, Flags } from "./flags.ts";

export interface Command {
  /** What may follow its name. One that ends in "..." stands for all the rest. */
  takes: string[];
  about: string;
  /** Its options, each with its line of help. */
  flags: Partial<Record<FlagName, string>>;
  run(words: string[], flags: Flags): Promise<void>;
}

const APP = { app: "The app (default: the current folder)" };
const LAYER = { layer: "Lay a folder that holds mod/ over the app (repeatable)" };
const DATA = { data: "Where the service files keeps homes (default: .seamwork/data, in the app)" };
const SCRIPTS = { "allow-scripts": "Offer run_skill_script over MCP" };
const SERVER = { host: "Address to listen on (default: 127.0.0.1)", ...SCRIPTS, ...LAYER, ...DATA };
const SKILL_VIEW = {
  tags: "Context tags that are present (repeatable)",
  domain: "A domain that is on, in place of the default ones (repeatable)",
  agent: "Offer only the skills that this agent may use",
  ...LAYER,
  ...DATA,
};

// Each is imported when it runs, so that `--help` does not wait for Vite.
export const COMMANDS = new Map<string, Command>(
  Object.entries<Command>({
    dev: {
      takes: ["app"],
      about: "Start the development server",
      flags: { port: "Port to listen on (default: 5173, or the next free one)", ...SERVER },
      run: async ([app], flags) => (await import("./dev.ts")).dev(app, flags),
    },
    build: {
      takes: ["app"],
      about: "Write static files for any host",
      flags: {
        out: "Output folder (default: build, in the app)",
        base: "Path under which the files will be hosted, such as /sub/",
        ...LAYER,
      },
      run: async ([app], flags) => (await import("./build.ts")).build(app, flags),
    },
    serve: {
      takes: ["app"],
      about: "Start the production server",
      flags: {
        port: "Port to listen on (default: 4173)",
        "single-user": "Offer the app's services with no login, since only you can reach the server",
        ...SERVER,
      },
      run: async ([app], flags) => (await import("./serve.ts")).serve(app, flags),
    },
    check: {
      takes: ["app"],
      about: "Find mistakes without a browser, and write the app's types",
      flags: { json: "Print the findings as JSON", strict: "Fail on warnings too", ...LAYER, ...DATA },
      run: async ([app], flags) => (await import("./check.ts")).check(app, flags),
    },
    graph: {
      takes: ["app"],
      about: "Print who extends whom, as Mermaid",
      flags: { json: "Print it as JSON", ...LAYER, ...DATA },
      run: async ([app], flags) => (await import("./graph.ts")).graph(app, flags),
    },
    new: {
      takes: ["kind", "name"],
      about: "Make an app, module, contribution, hook or skill",
      flags: {
        app: "The app to add to (default: the current folder)",
        module: "The module that gets a contribution, hook or skill",
        name: "A contribution's or hook's file name, without its ending (default: the module's)",
        ...LAYER,
      },
      run: async ([kind, name], flags) => (await import("./new/index.ts")).create(kind, name, flags),
    },
    skills: {
      takes: ["action", "subject..."],
      about: "list, search QUERY, show ID, explain ID or run ID SCRIPT",
      flags: {
        input: "The script's input, or @FILE (run)",
        app: "An app, or any folder with skills (default: the current folder)",
        json: "Print JSON",
        ...SKILL_VIEW,
      },
      run: async ([action, ...subject], flags) => (await import("./skills/index.ts")).skills(action, subject, flags),
    },
    mcp: {
      takes: ["app"],
      about: "Offer the skills to an agent, over MCP on standard input and output",
      flags: {
        config: "Print the plugins' MCP servers as a client's config, and start nothing",
        ...SCRIPTS,
        ...SKILL_VIEW,
      },
      run: async ([app], flags) => (await import("./mcp.ts")).mcp(app, flags),
    },
    user: {
      takes: ["action", "names..."],
      about: "add, remove, list, passwd, token, tokens, revoke, promote or demote NAME",
      flags: {
        "password-stdin": "Read the password from standard input (add, passwd)",
        admin: "Make them an admin (add)",
        group: "A group to join, which is made if need be (add; repeatable)",
        "full-name": "What to call them (add)",
        "keep-tokens": "Let their tokens outlast the old password (passwd)",
        label: "What the token is for (token)",
        "delete-files": "Delete their files, which are otherwise kept (remove)",
        json: "Print JSON (list, tokens)",
        ...APP,
        ...DATA,
      },
      run: async (words, flags) => (await import("./user.ts")).user(words, flags),
    },
    group: {
      takes: ["action", "names..."],
      about: "add, remove or list NAME; add-member or remove-member NAME USER",
      flags: {
        manager: "Let them write the group's files (add-member)",
        "delete-files": "Delete its files, which are otherwise kept (remove)",
        json: "Print JSON (list)",
        ...APP,
        ...DATA,
      },
      run: async (words, flags) => (await import("./group.ts")).group(words, flags),
    },
  }),
);
