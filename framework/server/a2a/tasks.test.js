import { ListTasksRequest, Task } from "@a2a-js/sdk";
import { ServerCallContext } from "@a2a-js/sdk/server";
import { expect, test } from "vitest";
import { Tasks } from "./tasks.ts";

const timeAt = (second) => `2030-01-01T00:00:0${second}.000Z`;

async function storeOfFour() {
  const store = new Tasks().of("agent");
  const save = (id, second, state = "WORKING") => {
    const status = { state: `TASK_STATE_${state}`, timestamp: timeAt(second) };
    return store.save(Task.fromJSON({ id, contextId: `of ${id}`, status, artifacts: [{ parts: [{ text: id }] }] }));
  };
  for (const [second, id] of ["a", "b", "c", "d"].entries()) await save(id, second);
  return { save, list: (request) => store.list(ListTasksRequest.fromJSON(request), new ServerCallContext()) };
}

const idsOf = ({ tasks }) => tasks.map(({ id }) => id);

test("a list goes on to its end although the last task of a page has changed meanwhile", async () => {
  const { save, list } = await storeOfFour();
  const first = await list({ pageSize: 2 });
  await save("c", 9, "COMPLETED");
  const second = await list({ pageSize: 2, pageToken: first.nextPageToken });
  expect([...idsOf(first), ...idsOf(second)]).toEqual(["d", "c", "b", "a"]);
  expect(second).toMatchObject({ nextPageToken: "", totalSize: 4 });
  await expect(list({ pageToken: "page-2" })).rejects.toThrow('"pageToken" must be');
});

test("a list is narrowed by context, state and time, and has artifacts only when asked", async () => {
  const { save, list } = await storeOfFour();
  await save("a", 0, "FAILED");
  expect(idsOf(await list({ contextId: "of b" }))).toEqual(["b"]);
  expect(idsOf(await list({ status: "TASK_STATE_FAILED" }))).toEqual(["a"]);
  expect(idsOf(await list({ statusTimestampAfter: timeAt(2) }))).toEqual(["d", "c"]);
  expect((await list({})).tasks[0].artifacts).toHaveLength(0);
  expect((await list({ includeArtifacts: true })).tasks[0].artifacts).toHaveLength(1);
});
