// What `accounts/accounts.json` holds.
import * as z from "zod";
import { LOCAL_HOME } from "../../compiler/data-folder.ts";
import { isName } from "./names.ts";
import { newId, PASSWORD_HASH } from "./secrets.ts";

const FORMAT = 1;

const name = z.string().refine(isName, "is not a valid name");
const isFolder = (folder: string): boolean =>
  folder === LOCAL_HOME.folder || isName(/^(?:users|groups)\/(.*)$/.exec(folder)?.[1] ?? "");
const folder = z.string().refine(isFolder, "is not the folder of a user or group");
/** The id tells it from an earlier one of the same name. */
const owner = { name, id: z.string(), folder, switchedOff: z.array(z.string()) };

const token = z.looseObject({ id: z.string(), label: z.string(), createdAt: z.string(), hash: z.string() });
const user = z.looseObject({
  ...owner,
  fullName: z.string(),
  isAdmin: z.boolean(),
  passwordHash: z.string().regex(PASSWORD_HASH, "is not a scrypt hash"),
  tokens: z.array(token),
});
const group = z.looseObject({ ...owner, members: z.array(name), managers: z.array(name) });

const isEachOnce = (values: string[]): boolean => new Set(values).size === values.length;
const areApart = (owners: { name: string; folder: string }[]): boolean =>
  isEachOnce(owners.map((each) => each.name)) && isEachOnce(owners.map((each) => each.folder));

const schema = z.looseObject({
  format: z.literal(FORMAT, `is not ${FORMAT}, which this Seamwork reads. If it is later, upgrade Seamwork`),
  id: z.string(),
  users: z.array(user).refine(areApart, "has a name or a folder twice"),
  groups: z.array(group).refine(areApart, "has a name or a folder twice"),
  /** The folders of those who have been removed. Whatever turns up in one is not for the next owner. */
  vacated: z.array(folder),
});

export type Token = z.infer<typeof token>;
export type User = z.infer<typeof user>;
export type Group = z.infer<typeof group>;
export type Accounts = z.infer<typeof schema>;

export function noAccounts(): Accounts {
  return { format: FORMAT, id: newId(), users: [], groups: [], vacated: [] };
}

/** What it throws quotes nothing of the text, which holds hashes. */
export function parseAccounts(text: string): Accounts {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw new Error("it is not JSON");
  }
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0] as z.core.$ZodIssue;
  throw new Error(`"${path.join(".")}" ${message.replace(/^Invalid input:/, "is wrong:")}`);
}
