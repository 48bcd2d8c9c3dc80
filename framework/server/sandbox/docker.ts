// Nothing of the host is mounted, so the engine may be on another machine.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { programsNamed } from "../programs.ts";
import { Refusal } from "../refusal.ts";
import { type Engine, type Interpreter, type Job, type Launched, maxDataBytes, NOBODY, WORKSPACE } from "./job.ts";

const IMAGES: Record<Interpreter, string> = {
  python3: "python:3.12-slim",
  bash: "python:3.12-slim",
  node: "node:26-slim",
  ruby: "ruby:3.3-slim",
};

const INSTALL: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "brew install --cask docker",
  win32: "winget install Docker.DockerDesktop",
};

/** The client reads these for itself. Other values reach it as variables, since anyone can read a command line. */
const CLIENTS_OWN = /^(HOME|PATH|DOCKER_.*)$/;

function argumentsOf(job: Job, name: string): string[] {
  const { interpreter, command, env, settings, lastSecond } = job;
  return [
    ...["run", "--rm", "--interactive", "--init", "--name", name, "--log-driver", "none", "--read-only"],
    ...["--user", `${NOBODY}:${NOBODY}`, "--cap-drop", "ALL", "--security-opt", "no-new-privileges"],
    ...(settings.network ? [] : ["--network", "none"]),
    ...["--ulimit", `data=${maxDataBytes(job)}`, "--pids-limit", String(settings.processes)],
    ...[WORKSPACE, "/tmp"].flatMap((folder) => ["--tmpfs", `${folder}:exec,mode=1777,size=${settings.disk_mb}m`]),
    ...Object.entries(env).flatMap(([key, value]) => ["--env", CLIENTS_OWN.test(key) ? `${key}=${value}` : key]),
    ...["--workdir", WORKSPACE, "--entrypoint", "", settings.image ?? IMAGES[interpreter]],
    ...(lastSecond ? ["timeout", "-s", "KILL", String(lastSecond)] : []),
    ...command,
  ];
}

async function launch(job: Job): Promise<Launched> {
  const [program] = programsNamed(process.platform === "win32" ? "docker.exe" : "docker");
  if (!program) {
    const command = INSTALL[process.platform] ?? "sudo apt-get install docker.io";
    throw new Refusal(503, `There is no sandbox, so nothing is run. Install Docker with "${command}".`);
  }
  const name = `seamwork-${randomUUID()}`;
  const passed = Object.entries(job.env).filter(([key]) => !CLIENTS_OWN.test(key));
  const child = spawn(program, argumentsOf(job, name), { env: { ...process.env, ...Object.fromEntries(passed) } });
  function kill(): void {
    // A container outlives its client.
    spawn(program as string, ["rm", "--force", name], { stdio: "ignore" }).on("error", () => {});
    child.kill("SIGKILL");
  }
  return { child, kill };
}

export const docker: Engine = { launch, advise: () => 'Start Docker, and see that "docker run hello-world" works.' };
