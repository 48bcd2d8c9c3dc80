import type { Pack, PackedComponent, PackedGate, PackedScript, PackedStyle } from "../core/wire.ts";

/** All that packs have brought so far. Only a hot update ever replaces an entry. */
export const registry = {
  seams: new Map<string, string[]>(),
  gates: new Map<string, PackedGate>(),
  hooks: new Map<string, string[]>(),
  components: new Map<string, PackedComponent>(),
  styles: new Map<string, PackedStyle>(),
  scripts: new Map<string, PackedScript>(),
  imports: new Map<string, string[]>(),
};

export function register(pack: Pack, { replace = false } = {}): void {
  for (const part of Object.keys(registry) as (keyof typeof registry)[]) {
    const known: Map<string, unknown> = registry[part];
    for (const [key, value] of pack[part] ?? []) if (replace || !known.has(key)) known.set(key, value);
  }
}
