import type { Call } from "../route.ts";
import { flag } from "./bodies.ts";
import { confirm } from "./confirmed.ts";
import type { Accounts } from "./format.ts";

/** Removes a user or a group, and says where their files are kept. */
export async function answerRemoval(call: Call, remove: (accounts: Accounts) => unknown): Promise<Response> {
  const { body, change } = await confirm(call, { deleteFiles: flag.optional() });
  let keptIn: string | undefined;
  const onKept = (folder: string): void => {
    keptIn = folder;
  };
  await change(remove, { deleteFiles: body.deleteFiles, onKept });
  return Response.json({ keptIn });
}
