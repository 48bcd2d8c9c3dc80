// Answers one message with the overlay's loop, the server's model and the server's tools.
import { type Entry, newEntryId } from "../../agent/conversation.ts";
import { type Prompt, runAgent } from "../../agent/loop.ts";
import { joinSystem, joinTransient, systemSections, toolsOf, transientSections } from "../../agent/prompt.ts";
import type { AgentDefinition } from "../../core/agents.ts";
import type { SkillLibrary } from "../../core/library.ts";
import { serverModel } from "../model/connect.ts";
import { Toolbox } from "../tools/toolbox.ts";
import type { Workspace } from "../workspace.ts";
import type { Progress } from "./progress.ts";

const MAX_CONVERSATION_CHARACTERS = 4_000_000;

export interface Conversation {
  entries: Entry[];
  /** The ids of the skills that the model has loaded into its prompt. */
  loaded: string[];
}

export interface Turn {
  workspace: Workspace;
  agent: AgentDefinition;
  text: string;
  progress: Progress;
  signal: AbortSignal;
}

export async function takeTurn(turn: Turn, conversation: Conversation): Promise<void> {
  const { workspace, agent, text, progress, signal } = turn;
  const { entries } = conversation;
  const model = serverModel();
  const toolbox = new Toolbox(workspace, agent);
  progress.working(toolbox.refusal);
  forgetOldest(entries);
  entries.push({ id: newEntryId(entries.at(-1)), role: "user", text });

  const outcome = await runAgent({
    model,
    entries: [...entries],
    buildPrompt: () => buildPrompt(turn, toolbox, conversation),
    maxIterations: agent.maxIterations,
    signal,
    onProgress: (entry) => progress.draft(entry.text),
    onEntry(entry) {
      const position = entries.findLastIndex(({ id }) => id === entry.id);
      entries[position < 0 ? entries.length : position] = entry;
      const names = entry.calls?.map(({ name }) => name).filter((name) => name !== "final") ?? [];
      if (position < 0 && names.length > 0) progress.working(`Calling ${names.join(", ")}.`);
    },
  });
  const last = entries.at(-1);
  if (outcome.state === "failed") progress.end("FAILED", outcome.message);
  else if (outcome.state === "done")
    progress.end("COMPLETED", last?.calls?.find(({ isFinal }) => isFinal)?.result ?? last?.text);
}

/** Whole turns go, so that the conversation still begins with a question. */
function forgetOldest(entries: Entry[]): void {
  const sizeOf = (value: unknown): number => JSON.stringify(value).length;
  let size = sizeOf(entries);
  while (entries[0] && (size > MAX_CONVERSATION_CHARACTERS || entries[0].role !== "user")) {
    size -= sizeOf(entries.shift());
  }
}

async function buildPrompt({ workspace, agent }: Turn, toolbox: Toolbox, conversation: Conversation): Promise<Prompt> {
  // The default tags: what some page has open is nothing to a caller from outside.
  const library = await withLoaded(await toolbox.library((await workspace.offer()).tags), conversation);
  const { system, transient } = await library.inPrompt();
  return {
    system: joinSystem([...systemSections(agent, system), toolbox.refusal ?? ""]),
    transient: joinTransient(transientSections(transient)).text,
    tools: await toolsOf(agent, library, await toolbox.tools(library)),
  };
}

/** The library is made anew for each prompt, so the conversation remembers what was loaded. */
async function withLoaded(library: SkillLibrary, { loaded }: Conversation): Promise<SkillLibrary> {
  // A skill may have gone since.
  await Promise.allSettled(loaded.map((id) => library.load(id)));
  return {
    ...library,
    async load(id) {
      const skill = await library.load(id);
      if (skill.placement !== "history" && !loaded.includes(skill.id)) loaded.push(skill.id);
      return skill;
    },
  };
}
