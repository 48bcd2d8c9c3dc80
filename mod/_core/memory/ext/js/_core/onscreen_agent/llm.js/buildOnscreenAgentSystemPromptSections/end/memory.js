import { systemIncludes } from "/mod/_core/memory/prompt.js";

export default async function addMemory({ result }) {
  result.sections.push(...(await systemIncludes()));
}
