import { refusal } from "./errors.js";
import { routedSpaceId, shown } from "./shown.js";

const PATIENCE_MS = 30_000;
const POLL_MS = 10;

/** The board of the space that the address names, once it is up to date on screen and its tags are live. */
export async function whenShown(id) {
  if (!id)
    throw refusal("not-open", "No space is open. Call space.spaces.openSpace(id) or createSpace({title}) first.");
  const assertStillRouted = () => {
    if (routedSpaceId() !== id) throw refusal("not-open", `The space "${id}" is no longer open.`);
  };

  // The router tells no caller whether a view has mounted, or failed to.
  const deadline = Date.now() + PATIENCE_MS;
  while (shown.board?.id !== id) {
    assertStillRouted();
    if (Date.now() > deadline) throw refusal("unavailable", "/mod/_core/spaces/view.html did not start.");
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }

  const { board } = shown;
  await board.settled();
  if (!board.state.space) await board.refresh();
  await Alpine.nextTick();
  assertStillRouted();
  if (shown.board !== board) return whenShown(id);
  if (!board.state.space) throw refusal("not-open", `No space is open. ${board.state.problem}`);
  return board;
}
