// The kernel ignores the cap on processes for root, so a server that is root starts its sandboxes as `nobody`.
import fs from "node:fs";
import path from "node:path";
import { NOBODY } from "./job.ts";

const CAP_SYS_ADMIN = 1n << 21n;

export const isRoot = (): boolean => process.getuid?.() === 0;

function othersMay(file: string, permission: number): boolean {
  return (fs.statSync(file).mode & permission) !== 0;
}

/** The outermost folder above `file` that `nobody` cannot enter, such as /root. */
function closedFolderAbove(file: string): string | undefined {
  const parent = path.dirname(file);
  if (parent === "/") return undefined;
  return closedFolderAbove(parent) ?? (othersMay(parent, fs.constants.S_IXOTH) ? undefined : parent);
}

/** Root in a container often may not. */
function mayMount(): boolean {
  const capabilities = /^CapEff:\s*(\w+)/m.exec(fs.readFileSync("/proc/self/status", "utf8"))?.[1] ?? "0";
  return (BigInt(`0x${capabilities}`) & CAP_SYS_ADMIN) !== 0n;
}

/** Whether the sandbox's user can be given this file or folder. */
export function canReach(file: string): boolean {
  return !isRoot() || (othersMay(file, fs.constants.S_IROTH) && (!closedFolderAbove(file) || mayMount()));
}

/**
 * A command that runs the next as `nobody`, with a way to `files` through the closed folders above them.
 * The way exists only in that command's own mounts, so no permission on the host changes. Empty if none is needed.
 */
export function passageTo(files: string[], bwrap: string): string[] {
  const hidden = isRoot() ? files.filter(closedFolderAbove) : [];
  if (hidden.length === 0) return [];
  const closed = new Set(hidden.map(closedFolderAbove) as string[]);
  return [
    ...[bwrap, "--die-with-parent", "--dev-bind", "/", "/"],
    ...[...closed].flatMap((folder) => ["--tmpfs", folder]),
    ...hidden.flatMap((file) => ["--dir", path.dirname(file), "--ro-bind", file, file]),
    ...["--", "/usr/bin/setpriv", `--reuid=${NOBODY}`, `--regid=${NOBODY}`, "--clear-groups", "--"],
  ];
}
