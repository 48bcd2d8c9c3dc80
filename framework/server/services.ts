import type { Config } from "../compiler/config.ts";
import { UserError } from "../compiler/errors.ts";
import { isLoopback } from "./guard.ts";

interface Server {
  host: string;
  data: string;
  isDev?: boolean;
  isSingleUser?: boolean;
}

/** The data folders that this process has served with a login. Vite makes its server anew when it restarts. */
const hadAccounts = new Set<string>();

/** Throws if these settings would give a stranger what is someone's own. Call it for every version of them. */
export function assertMayServe({ accounts, services }: Config, { host, data, isDev, isSingleUser }: Server): void {
  if (!accounts && hadAccounts.has(data)) {
    throw new UserError('seamwork.yaml has lost "accounts: true". To turn the login off, restart the server.');
  }
  if (services.length > 0) {
    const named = `seamwork.yaml names the services ${services.join(", ")}`;
    const open = `${named}, which anyone who can reach the server may use.`;
    const remedy = 'For a network, set "accounts: true" and use "seamwork serve".';
    if (!isLoopback(host) && (isDev || !accounts)) {
      const reason = accounts ? `${named}, and this is the dev server.` : open;
      throw new UserError(`${reason} They need a loopback host, and not ${host}. ${remedy}`);
    }
    if (!(accounts || isDev || isSingleUser))
      throw new UserError(`${open} If that is only you, and no proxy leads to it, start it with --single-user.`);
  }
  if (accounts) hadAccounts.add(data);
}
