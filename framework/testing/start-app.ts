import fs from "node:fs";
import path from "node:path";
import { BUILD_RECORD, type BuildRecord } from "../compiler/output.ts";
import { PACKAGE_ROOT } from "../compiler/package-root.ts";
import { type AppSource, createFolder, toFolders } from "./folders.ts";
import { type Running, runProgram, startProgram } from "./programs.ts";
import { startStaticHost } from "./static-host.ts";
import { addUsers, type Secrets, type TestUser } from "./users.ts";

const COMMAND = path.join(PACKAGE_ROOT, "dist/cli/main.js");

export type Mode = "dev" | "serve" | "build";

export interface StartOptions extends AppSource {
  /** `serve` unless given. A build runs behind a static host. */
  mode?: Mode;
  /** The data folder. It is a new one unless given, so that no test touches your own files. */
  data?: string;
  /** More variables for the server, such as `SEAMWORK_MODEL_URL`. */
  env?: Record<string, string>;
  /** For an app with `accounts: true`: who is added before it starts, by name. */
  users?: Record<string, TestUser>;
}

export interface RunningApp extends Running {
  folder: string;
  data?: string;
  /** The password and a bearer token of each of `users`. */
  users?: Record<string, Secrets>;
  /** Where a build has been written. */
  out?: string;
}

/** Runs an app on a free port, through the real command. */
export async function startApp({
  mode = "serve",
  env,
  users,
  data = createFolder(),
  ...source
}: StartOptions = {}): Promise<RunningApp> {
  const { root, layers } = toFolders(source);
  const args = [mode, root, ...layers.flatMap((layer) => ["--layer", layer])];
  if (mode !== "build") {
    const flags = ["--port", "0", "--data", data, ...(mode === "serve" ? ["--single-user"] : [])];
    return {
      folder: root,
      data,
      users: users && (await addUsers(data, users)),
      ...(await startProgram(COMMAND, [...args, ...flags], { env: { ...process.env, ...env } })),
    };
  }

  const out = createFolder();
  const { status, output } = await runProgram(COMMAND, [...args, "--out", out]);
  if (status !== 0) throw new Error(`The build failed:\n${output}`);
  const { base }: BuildRecord = JSON.parse(fs.readFileSync(path.join(out, BUILD_RECORD), "utf8"));
  return { folder: root, out, output: () => output, ...(await startStaticHost(out, { base })) };
}
