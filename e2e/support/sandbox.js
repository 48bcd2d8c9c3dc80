// For scripts and shells: a skill made of scripts, and a look at what is still running.
import fs from "node:fs";
import { skill } from "./skills.js";

/** The files of a skill in `folder`. `scripts` lie in its scripts/. */
export function scriptSkill(folder, scripts, front = "description: Runs scripts") {
  const files = Object.entries(scripts).map(([name, code]) => [`${folder}/scripts/${name}`, code]);
  return { [`${folder}/SKILL.md`]: skill(front), ...Object.fromEntries(files) };
}

/** A Bash command that waits for ever, under a name that `countProcesses` finds. */
export const waitsAs = (name) => `(exec -a "${name}" sleep 600)`;

/** A script that leaves one process in the background and one in front, both called by its input. */
export const WAIT = `name=$(tr -d '"' </tmp/skill_input.json); ${waitsAs("$name")} & ${waitsAs("$name")}`;

export function countProcesses(name) {
  function nameOf(pid) {
    try {
      return fs.readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0")[0];
    } catch {
      return undefined;
    }
  }
  return fs.readdirSync("/proc").filter((pid) => nameOf(pid) === name).length;
}

export function post(app, address, body, signal) {
  const headers = { "content-type": "application/json" };
  return fetch(new URL(address, app.url), { method: "POST", headers, body: JSON.stringify(body), signal });
}
