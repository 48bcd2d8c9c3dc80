import { type Choices, NO_CHOICES, choose as withChoice } from "../core/choices.ts";
import { splitTags } from "../core/conditions.ts";
import { manifest } from "./manifest.ts";

/** Carries the chosen domains and modes. A page that has none does without it. */
let element: HTMLElement | undefined;

export function choices(): Choices {
  return structuredClone(manifest.choices ?? NO_CHOICES);
}

export function choose(tag: string, isOn = true): void {
  element ??= document.head.appendChild(document.createElement("x-context"));
  element.dataset.tags = withChoice(choices(), splitTags(element.dataset.tags ?? ""), tag, isOn).join(" ");
}
