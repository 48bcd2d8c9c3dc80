// The modules that come with accounts, and the one page that is not the app's own.
import { ADMIN_PAGE } from "../core/paths.ts";
import { isDisabled } from "../core/tree.ts";
import type { Modules } from "./modules.ts";

const ACCOUNT = "/mod/_core/account";
const ADMIN = "/mod/_core/admin";
const PAGE_SOURCE = `${ADMIN}/page.html`;

/** They need a server that has a login. */
export const ACCOUNT_MODULES = [ACCOUNT, ADMIN];

/** The admin shell is built on the other, and goes with it. */
export function unaskedModules(disabled: readonly string[]): string[] {
  return isDisabled(ACCOUNT, disabled) ? [] : ACCOUNT_MODULES.filter((path) => !isDisabled(path, disabled));
}

/** The admin page's path and location, if the app has it. No layer that the page leaves out can replace it. */
export function findAdminPage({ layers, used, disabled }: Modules): [path: string, location: string][] {
  if (!used.has(ADMIN) || isDisabled(PAGE_SOURCE, disabled)) return [];
  const files = layers.flatMap(({ level, files }) => (level < 2 ? files : []));
  const winner = files.findLast(({ source }) => source === PAGE_SOURCE);
  return winner ? [[ADMIN_PAGE, winner.location]] : [];
}
