import { transientIncludes } from "/mod/_core/memory/prompt.js";

export default async function addMemory({ result }) {
  const content = (await transientIncludes()).join("\n\n");
  result.sections.push({ key: "memory", heading: "Memory", content, order: 10 });
}
