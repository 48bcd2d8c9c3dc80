import { build } from "vite";
import { check } from "../compiler/checks/index.ts";
import type { PersonalLayer } from "../compiler/data-folder.ts";
import { type Inputs, inputsOf } from "../compiler/inputs.ts";
import type { Bundle } from "../compiler/overlay/bundle.ts";
import type { Site } from "../compiler/site.ts";
import type { Diagnostic } from "../core/diagnostic.ts";
import { type BuildOptions, refuse } from "./build.ts";
import { recordBundlerErrors } from "./bundler-errors.ts";
import { type AppArguments, asUserError, inlineConfig } from "./command.ts";
import { pluginsForBuild } from "./plugins.ts";
import { Session } from "./session.ts";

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
      const plugins = pluginsForBuild(session, { forServer, onDone });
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
