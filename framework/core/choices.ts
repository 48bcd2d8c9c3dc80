// Domains and modes are tags that a person chooses, where other tags follow from what is on the page.

export const HELP_MODE = "mode:help";

/** Each as a tag, such as `domain:frontend` or `mode:plan`. */
export interface Choices {
  domains: string[];
  /** One of these at a time. */
  majorModes: string[];
  minorModes: string[];
  /** What is on until someone chooses otherwise. */
  defaults: string[];
}

export const NO_CHOICES: Choices = { domains: [], majorModes: [], minorModes: [HELP_MODE], defaults: [] };

export function offeredTags({ domains, majorModes, minorModes }: Choices): string[] {
  return [...domains, ...majorModes, ...minorModes];
}

/** `tags` with `tag` switched on or off. A major mode takes the place of any other. */
export function choose({ majorModes }: Choices, tags: readonly string[], tag: string, isOn: boolean): string[] {
  const displaced = isOn && majorModes.includes(tag) ? majorModes : [tag];
  const others = tags.filter((each) => !displaced.includes(each));
  return isOn ? [...others, tag] : others;
}
