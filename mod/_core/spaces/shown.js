// Which space is on screen. Every page loads this, so it holds nothing else.
export const shown = { board: undefined };

export const isRouted = () => space.router.view === "/mod/_core/spaces/view.html";

/** The id in the address, which is empty on any other route. */
export function routedSpaceId() {
  return isRouted() ? space.router.getParam("id") : "";
}

export function openBoard() {
  const { board } = shown;
  return board?.state.space && board.id === routedSpaceId() ? board : undefined;
}
