import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import os from "node:os";
import type { Writable } from "node:stream";
import { programsNamed } from "../programs.ts";
import { Refusal } from "../refusal.ts";
import { type HostView, viewHost } from "./host-view.ts";
import { type Engine, type Job, type Launched, MB, maxDataBytes, NOBODY, WORKSPACE } from "./job.ts";
import { isRoot } from "./unprivileged.ts";

const SHARED_MEMORY_BYTES = 16 * MB;
/** So that the server comes first when scripts keep every core busy. */
const NICENESS = 5;

/** In place of the host's. */
const ETC = Object.entries({
  "/etc/passwd": `sandbox:x:${NOBODY}:${NOBODY}::${WORKSPACE}:/bin/bash\n`,
  "/etc/group": `sandbox:x:${NOBODY}:\n`,
  "/etc/hosts": "127.0.0.1 localhost sandbox\n::1 localhost\n",
});
const FOR_NETWORK = [
  ...["/etc/resolv.conf", "/etc/ssl/certs", "/etc/ssl/cert.pem"],
  // Where Fedora's OpenSSL looks, and where its links and Arch's lead.
  ...["/etc/pki/tls/cert.pem", "/etc/pki/ca-trust/extracted", "/etc/ca-certificates/extracted"],
];

/** It closes when the server dies, however that happens. */
const LIFELINE_FD = 3;
/** The options come through this descriptor, since anyone can read a command line. Each of `ETC` has the next. */
const OPTIONS_FD = 4;

/** It starts bubblewrap, with an empty environment: `--clearenv` would leave the old one readable in /proc. */
const STARTER = `
# When the machine runs out of memory, the kernel ends a sandbox before the server.
echo 1000 >/proc/self/oom_score_adj
# "--die-with-parent" does not reach across a change of user, nor cover the start.
{ read -r || kill -KILL 0; } <&${LIFELINE_FD} >&- 2>&- &
exec ${LIFELINE_FD}<&-
# Node gives a child sockets, on which "> /dev/stderr" fails, so pipes go between.
exec > >(exec cat) 2> >(exec cat >&2)
# The server may itself have inherited open files.
for fd in /proc/self/fd/*; do fd=\${fd##*/}; ((fd > ${OPTIONS_FD + ETC.length})) && exec {fd}>&-; done
exec -c "$@"`;

let known: Promise<HostView> | undefined;

function optionsOf({ settings, env }: Job, view: HostView): string[] {
  const tmpfs = (folder: string, bytes: number): string[] => ["--size", String(bytes), "--tmpfs", folder];
  return [
    ...["--unshare-all", "--unshare-user", "--disable-userns", "--die-with-parent", "--hostname", "sandbox"],
    ...["--uid", String(NOBODY), "--gid", String(NOBODY), "--proc", "/proc", "--dev", "/dev"],
    ...[WORKSPACE, "/tmp"].flatMap((folder) => tmpfs(folder, settings.disk_mb * MB)),
    ...tmpfs("/dev/shm", SHARED_MEMORY_BYTES),
    ...view.mounts,
    ...ETC.flatMap(([file], index) => ["--file", String(OPTIONS_FD + 1 + index), file]),
    ...(settings.network ? ["--share-net", ...FOR_NETWORK.flatMap((file) => ["--ro-bind-try", file, file])] : []),
    // These two are in memory as well, and have no cap.
    ...["--remount-ro", "/", "--remount-ro", "/dev", "--chdir", WORKSPACE],
    ...Object.entries({ PATH: view.path, ...env }).flatMap((variable) => ["--setenv", ...variable]),
  ];
}

/** Set inside the user namespace, the cap on processes counts those of this sandbox alone. */
function commandOf(job: Job): string[] {
  const caps = [`--data=${maxDataBytes(job)}`, `--nproc=${job.settings.processes}`, "--core=0"];
  // In a session of its own, a script's `kill 0` reaches nothing that carries its output.
  return ["/usr/bin/prlimit", ...caps, "--", "/usr/bin/setsid", ...job.command];
}

async function launch(job: Job): Promise<Launched> {
  const [bwrap] = programsNamed("bwrap");
  if (!bwrap) {
    const install = 'Install bubblewrap with "sudo apt-get install bubblewrap" (or dnf, or pacman -S).';
    throw new Refusal(503, `There is no sandbox, so nothing is run. ${install}`);
  }
  known ??= viewHost(bwrap);
  const view = await known;
  if (!view.interpreters.has(job.interpreter)) {
    known = undefined;
    const install = `Install it with "sudo apt-get install ${job.interpreter.replace("node", "nodejs")}".`;
    throw new Refusal(503, `There is no ${job.interpreter} that the sandbox can use. ${install}`);
  }

  const sandbox = ["/bin/bash", "--norc", "-c", STARTER, "sandbox", bwrap, "--args", String(OPTIONS_FD), "--"];
  const [program, ...args] = [...view.passage, ...sandbox, ...commandOf(job)] as [string, ...string[]];
  const user = isRoot() && view.passage.length === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  const inputs = [`${optionsOf(job, view).join("\0")}\0`, ...ETC.map(([, content]) => content)];
  const stdio = Array<"pipe">(OPTIONS_FD + inputs.length).fill("pipe");
  // Detached, it has no terminal to type into, and one signal reaches its first process however far it has started.
  const child = spawn(program, args, { ...user, env: {}, cwd: "/", detached: true, stdio });
  // One that fails to start reads none of these, and says why by itself.
  const send = (fd: number, text: string) =>
    (child.stdio?.[fd] as Writable | undefined)?.on("error", () => {}).end(text);
  for (const [index, text] of inputs.entries()) send(OPTIONS_FD + index, text);
  child.on("exit", () => send(LIFELINE_FD, "ended\n"));
  unlessGone(child.pid, (pid) => os.setPriority(pid, Math.min(19, os.getPriority() + NICENESS)));
  return {
    child: child as ChildProcessWithoutNullStreams,
    kill: () => unlessGone(child.pid, (pid) => process.kill(-pid, "SIGKILL")),
  };
}

function unlessGone(pid: number | undefined, act: (pid: number) => void): void {
  try {
    if (pid !== undefined) act(pid);
  } catch {
    // It has ended already.
  }
}

function advise(failure: string): string {
  if (failure.includes("Unknown option")) {
    return 'This bubblewrap is older than 0.8, as that of Ubuntu 22.04 is. Put a later one on the PATH, or set "sandbox.engine" to docker.';
  }
  if (/uid map: Permission denied|RTM_NEWADDR/.test(failure)) {
    return "Ubuntu 23.10 and later need an AppArmor profile for bubblewrap. docs/sandbox.md has one.";
  }
  return 'It needs bubblewrap 0.8 or later ("sudo apt-get install bubblewrap"), and a system that allows user namespaces. See docs/sandbox.md.';
}

export const bubblewrap: Engine = { launch, advise };
