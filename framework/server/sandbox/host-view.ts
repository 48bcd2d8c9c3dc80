// What a sandbox sees of the host: its programs and their libraries, read-only.
import fs from "node:fs";
import path from "node:path";
import { findInterpreters, type Installation } from "./interpreters.ts";
import type { Interpreter } from "./job.ts";
import { canReach, passageTo } from "./unprivileged.ts";

/** Not all of /usr, since apps and settings are kept in /usr/src, /usr/share and /usr/local too. */
const SYSTEM = [
  ...["/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/local/lib"],
  ...["/etc/alternatives", "/etc/ld.so.cache"],
];
const SHARED_DATA =
  /^(zoneinfo|node|python|ruby|gems|perl|awk|icu|fonts|terminfo|misc|git-core|matplotlib|ca-certificates|crypto-policies)/;
const SYSTEM_PATH = ["/usr/bin", "/bin"];

export interface HostView {
  interpreters: Set<Interpreter>;
  /** Arguments for bubblewrap. */
  mounts: string[];
  /** The PATH inside. */
  path: string;
  /** The command that bubblewrap must be started through, if any. */
  passage: string[];
}

function isWithin(folders: string[], file: string): boolean {
  return folders.some((folder) => file === folder || file.startsWith(`${folder}/`));
}

/** On most systems /bin and /lib are links into /usr. */
function mountOf(file: string): string[] {
  const isLink = path.dirname(file) === "/" && fs.lstatSync(file).isSymbolicLink();
  return isLink ? ["--symlink", fs.readlinkSync(file), file] : ["--ro-bind", file, file];
}

/** The names by which an interpreter is called, as links to the real one. */
function linksOf(name: Interpreter, { executable, realExecutable }: Installation): [string, string][] {
  const names = new Set([path.basename(executable), name, name.replace("python3", "python")]);
  const links = [...names].map((each) => path.join(path.dirname(executable), each));
  return links.filter((link) => link !== realExecutable).map((link) => [realExecutable, link]);
}

export async function viewHost(bwrap: string): Promise<HostView> {
  const data = fs.readdirSync("/usr/share").filter((name) => SHARED_DATA.test(name));
  const system = [...SYSTEM, ...data.map((name) => `/usr/share/${name}`)].filter((each) => fs.existsSync(each));
  const found = await findInterpreters(({ needs }) => needs.every(canReach));

  const needs = new Set([...found.values()].flatMap((each) => each.needs));
  const own = [...needs].filter((each) => !isWithin(system, each));
  const links = [...found].flatMap(([name, installation]) => linksOf(name, installation));
  const ownLinks = links.filter(([, link]) => !isWithin([...system, ...own], link));
  const folders = [...found.values()].map(({ executable }) => path.dirname(executable));
  return {
    interpreters: new Set([...found.keys(), "bash"]),
    mounts: [...[...system, ...own].flatMap(mountOf), ...ownLinks.flatMap((link) => ["--symlink", ...link])],
    path: [...new Set([...folders.filter((each) => !SYSTEM_PATH.includes(each)), ...SYSTEM_PATH])].join(":"),
    passage: passageTo([bwrap, ...own].filter(canReach), bwrap),
  };
}
