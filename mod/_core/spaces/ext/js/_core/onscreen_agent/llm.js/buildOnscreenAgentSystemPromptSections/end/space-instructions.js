import { openBoard } from "/mod/_core/spaces/shown.js";

export default async function addInstructions({ result }) {
  await openBoard()?.settled();
  const instructions = openBoard()?.state.space.agent_instructions.trim();
  if (instructions) result.sections.push(`## Instructions for the open space\n\n${instructions}`);
}
