// One person's tasks. The SDK's own store never forgets one.
import { type Part, type Task, TaskState } from "@a2a-js/sdk";
import type { TaskStore } from "@a2a-js/sdk/server";
import { BoundedMap } from "./bounded-map.ts";
import { listTasks } from "./task-list.ts";

const UNFINISHED: unknown[] = [TaskState.TASK_STATE_SUBMITTED, TaskState.TASK_STATE_WORKING];

export class Tasks {
  readonly #all = new BoundedMap<{ agentId: string; task: Task }>(({ task }) =>
    UNFINISHED.includes(task.status?.state),
  );

  /** An agent's endpoint knows only the tasks that were given to it. */
  of(agentId: string): TaskStore {
    const all = this.#all;
    return {
      async save(task) {
        const copy = structuredClone(task);
        for (const artifact of copy.artifacts) artifact.parts = joined(artifact.parts);
        all.set(task.id, { agentId, task: copy });
      },

      async load(taskId) {
        const found = all.get(taskId);
        return found?.agentId === agentId ? structuredClone(found.task) : undefined;
      },

      async list(request) {
        const own = all.values().flatMap((each) => (each.agentId === agentId ? each.task : []));
        return listTasks(own, request);
      },
    };
  }
}

/** An answer is streamed in pieces, and kept as one text. */
function joined(parts: Part[]): Part[] {
  const value = parts.map(({ content }) => content?.value).join("");
  return parts.slice(0, 1).map((part) => ({ ...part, content: { $case: "text", value } }));
}
