// Runs Vite for the `seamwork` command, with the app's own Vite config if it has one.
import { stripVTControlCharacters } from "node:util";
import { build, createLogger, createServer, type InlineConfig, type ViteDevServer } from "vite";
import { check } from "../compiler/checks/index.ts";
import type { PersonalLayer } from "../compiler/data-folder.ts";
import { UserError } from "../compiler/errors.ts";
import { type Inputs, inputsOf } from "../compiler/inputs.ts";
import { realFolder } from "../compiler/layers.ts";
import type { Bundle } from "../compiler/overlay/bundle.ts";
import type { Site } from "../compiler/site.ts";
import { type Diagnostic, messageOf } from "../core/diagnostic.ts";
import { type BuildOptions, refuse } from "./build.ts";
import { recordBundlerErrors } from "./bundler-errors.ts";
import { createPlugins, FROM_COMMAND } from "./plugins.ts";
import { Session } from "./session.ts";

export interface AppArguments {
  root: string;
  layers: string[];
  data?: string;
}

export interface CompileArguments extends AppArguments {
  base?: string;
  personal?: readonly PersonalLayer[];
  notices?: Diagnostic[];
  purpose?: "test";
  /** Without it nothing is written, and broken files are replaced, as `serve` needs. */
  outDir?: string;
}

export interface Compiled {
  site: Site;
  inputs: Inputs;
  policy: string;
  /** Only for a server that has homes. */
  bundle?: Bundle;
}

function inlineConfig(root: string, hidesError: RegExp): InlineConfig {
  const logger = createLogger("warn", { allowClearScreen: false });
  const logError = logger.error;
  // These come back as exceptions or replies, and are then said once, in our words.
  logger.error = (message, options) => void (hidesError.test(message) || logError(message, options));
  return {
    root: realFolder(root, "The app folder"),
    logLevel: "warn",
    customLogger: logger,
    ...{ [FROM_COMMAND]: true },
  };
}

/** Before the app is loaded, all that can fail is the user's Vite config. */
function asUserError(session: Session, error: unknown): UserError {
  if (error instanceof UserError) return error;
  const reason = stripVTControlCharacters(messageOf(error)).replace(/\n\s+at .*/g, "");
  return new UserError(session.config ? reason : `The app's vite.config could not be loaded: ${reason}`);
}

export async function compile({ root, base, outDir, ...options }: CompileArguments): Promise<Compiled> {
  const session = new Session(options);
  const forServer = outDir === undefined;
  let compiled: Compiled | undefined;
  const onDone: BuildOptions["onDone"] = (output) => {
    compiled = { ...output, inputs: inputsOf(session.models[0].app, session.config.publicDir) };
  };

  // One bad file fails a whole bundle. For a server, each pass sets aside the files that failed the last.
  for (;;) {
    const knownFailures = session.failures.size;
    try {
      const plugins = createPlugins(session, "build", { forServer, onDone });
      await build({ ...inlineConfig(root, /^/), base, plugins, build: { outDir, write: !forServer } });
      break;
    } catch (error) {
      if (session.models) recordBundlerErrors(session, error);
      if (session.failures.size === knownFailures) throw asUserError(session, error);
      if (!forServer) throw refuse(session.failures.values());
    }
  }
  session.print([...check(session.models), ...session.failures.values()]);
  return compiled as Compiled;
}

export async function createDevServer(
  { root, layers, data, allowsScripts }: AppArguments & { allowsScripts?: boolean },
  server: InlineConfig["server"],
): Promise<ViteDevServer> {
  const session = new Session({ layers, data, purpose: "dev" });
  session.allowsScripts = allowsScripts ?? false;
  try {
    const plugins = createPlugins(session, "serve", { forServer: true });
    return await createServer({ ...inlineConfig(root, /failed to load config|Pre-transform error/), plugins, server });
  } catch (error) {
    throw asUserError(session, error);
  }
}
