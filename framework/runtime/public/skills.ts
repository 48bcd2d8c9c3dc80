import type { SkillIndex } from "../../core/catalog.ts";
import { createLibrary, type SkillHost, type SkillLibrary } from "../../core/library.ts";
import { toAddress } from "../../core/paths.ts";

export default function createSkills(index: SkillIndex, host: Omit<SkillHost, "resource">): SkillLibrary {
  // Callers get the index's own gates and metadata, and must not be able to open a gate through them.
  deepFreeze(index);

  async function resource(path: string, name: string): Promise<Uint8Array> {
    const response = await fetch((await host.content(path)).folder + toAddress(name));
    if (!response.ok) throw new Error(`${name} could not be fetched (status ${response.status}).`);
    return new Uint8Array(await response.arrayBuffer());
  }
  return createLibrary(index, { ...host, resource });
}

function deepFreeze(value: unknown): void {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(deepFreeze);
}
