// POST /v1/skills/{id}/scripts/{script}/run
import type { FoundSkill } from "../../compiler/skills/find.ts";
import { standingsOf } from "../../core/standing.ts";
import { homeLayerOf } from "../person.ts";
import { Refusal } from "../refusal.ts";
import type { Call } from "../route.ts";
import { type RunResult, runSkillScript } from "../sandbox/run-script.ts";
import type { Entry } from "./entries.ts";
import { readRun } from "./input.ts";
import { findEntry } from "./listing.ts";
import { readSkill } from "./records.ts";

const REFUSALS = { gated: 403, shadowed: 409, conflict: 409, unreadable: 409 };

export async function runScript({ request, params, workspace }: Call): Promise<RunResult> {
  const { id = "", script = "" } = params;
  const entry = await findEntry(workspace, id, { orName: true });
  const { json, tags = await workspace.tags() } = await readRun(request);
  assertLoadable(entry, tags);

  const { skill } = readSkill(entry);
  try {
    return await runSkillScript({
      skill: entry.found as FoundSkill,
      name: skill.name.trim(),
      script,
      json,
      settings: workspace.host.site().settings,
      owner: homeLayerOf(workspace.person).folder,
      signal: request.signal,
    });
  } catch (error) {
    // Nobody is left to hear this one.
    throw request.signal.aborted ? new Refusal(499, "The caller has gone.") : error;
  }
}

function assertLoadable({ id, path, catalogId, skills: { index } }: Entry, tags: string[]): void {
  const rivals = { ...index, skills: index.skills.filter((skill) => skill.id === catalogId) };
  const standing = standingsOf(rivals, new Set(tags)).find(({ file }) => file === path);
  if (!standing || standing.state === "listed" || standing.state === "nested") return;
  const field = standing.state === "gated" ? "tags" : "id";
  throw new Refusal(REFUSALS[standing.state], `Skill "${id}" cannot be run. ${standing.reason}`, field);
}
