import type { Diagnostic } from "../../core/diagnostic.ts";
import { labelOf, type PersonalLayer } from "../data-folder.ts";

/** The problems that say that one of these layers is left out as a whole. */
export function noticesAbout(layers: readonly PersonalLayer[], problems: readonly Diagnostic[]): Diagnostic[] {
  const labels = layers.map(labelOf);
  return problems.filter(({ file }) => labels.includes(file));
}

export function withoutLeftOut(layers: readonly PersonalLayer[], notices: readonly Diagnostic[]): PersonalLayer[] {
  return layers.filter((layer) => noticesAbout([layer], notices).length === 0);
}
