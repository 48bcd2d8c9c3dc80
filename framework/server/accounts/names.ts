import { Refusal } from "../refusal.ts";

const SHAPE = /^[a-z\d][a-z\d._@-]{0,63}(?<!\.)$/;
/** Windows takes these for devices. */
const DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/;

/** Names are folders, and some systems' folders know no letter case. */
export function foldName(name: string): string {
  return name.trim().toLowerCase();
}

export function isName(name: string): boolean {
  return SHAPE.test(name) && !DEVICE.test(name) && name !== "local";
}

/** The name as it is stored, for a user or a group. */
export function toNewName(given: string, field: string): string {
  const name = foldName(given);
  if (isName(name)) return name;
  const reason = SHAPE.test(name)
    ? "it is reserved"
    : 'use up to 64 of a-z, 0-9, ".", "_", "-" and "@", start with a letter or digit, and do not end in a dot';
  throw new Refusal(400, `${quoted(given)} cannot be a name: ${reason}.`, field);
}

export function quoted(name: string): string {
  return JSON.stringify(name.slice(0, 80));
}
