// Where the host's interpreters really lie. What is on the PATH is often a version manager's shim.
import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { programsNamed } from "../programs.ts";
import type { Interpreter } from "./job.ts";

export interface Installation {
  /** As it names itself. In a virtual environment this is a link, by whose place Python finds the packages. */
  executable: string;
  realExecutable: string;
  /** The files and folders that it needs, the real executable among them. */
  needs: string[];
}

const PROBE_MS = 10_000;

/** Each prints its executable and then what it needs, a line each. Never a whole prefix, which may be a home. */
const PROBES = {
  python3: [
    "-I",
    "-c",
    `import sys
print(sys.executable)
for prefix in (sys.base_prefix, sys.prefix):
    for name in ("lib", "lib64", "pyvenv.cfg"): print(prefix + "/" + name)`,
  ],
  ruby: ["--disable-gems", "-rrbconfig", "-e", 'puts RbConfig.ruby, RbConfig::CONFIG["libdir"]'],
  node: [
    "-e",
    `console.log(process.execPath);
for (const file of process.report.getReport().sharedObjects) console.log(path.dirname(file));`,
  ],
};

async function probe(program: string, args: string[]): Promise<Installation> {
  // Away from the current folder, whose files may be a stranger's and can steer a version manager.
  const { stdout } = await promisify(execFile)(program, args, { cwd: "/", timeout: PROBE_MS });
  const [executable = "", ...others] = stdout.trim().split("\n");
  const realExecutable = fs.realpathSync(executable);
  const needs = others.filter((each) => path.isAbsolute(each) && fs.existsSync(each));
  return { executable, realExecutable, needs: [realExecutable, ...needs.map((each) => path.resolve(each))] };
}

/** The first of each that answers and is usable. Node is the server's own, where that is. */
export async function findInterpreters(
  isUsable: (installation: Installation) => boolean,
): Promise<Map<Interpreter, Installation>> {
  async function find(name: keyof typeof PROBES): Promise<[Interpreter, Installation][]> {
    for (const program of [...(name === "node" ? [process.execPath] : []), ...programsNamed(name)]) {
      const installation = await probe(program, PROBES[name]).catch(() => undefined);
      if (installation && isUsable(installation)) return [[name, installation]];
    }
    return [];
  }
  return new Map((await Promise.all([find("python3"), find("node"), find("ruby")])).flat());
}
