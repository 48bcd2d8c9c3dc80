import { openBoard } from "/mod/_core/spaces/shown.js";

const MAX_LISTED = 40;

const quoted = (text) => JSON.stringify(text.slice(0, 200).toWellFormed());

function describe({ id, name, size, position, error }) {
  return `- ${id}: ${quoted(name)}, ${size} at ${position}${error ? `, failed: ${quoted(error)}` : ""}`;
}

export default async function addOpenSpace({ result }) {
  await openBoard()?.settled();
  const board = openBoard();
  if (!board) return;

  const { title, error } = board.state.space;
  const widgets = board.listWidgets();
  const lines = [`id: ${board.id}`, `title: ${quoted(title)}`];
  if (error) lines.push(`error: ${quoted(error)}`);
  lines.push(`widgets: ${widgets.length}`, ...widgets.slice(0, MAX_LISTED).map(describe));
  if (widgets.length > MAX_LISTED) lines.push("`space.current.listWidgets()` gives the rest.");
  result.sections.push({ key: "spaces:open", heading: "Open space", content: lines.join("\n"), order: 10 });
}
