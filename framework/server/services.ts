import { UserError } from "../compiler/errors.ts";
import { isLoopback } from "./guard.ts";

/** Nothing asks who is calling, so services are only for the person at this machine. */
export function assertServicesArePrivate(services: readonly string[], host: string, isSingleUser: boolean): void {
  const named = `seamwork.yaml names the services ${services.join(", ")}, which anyone who can reach the server may use.`;
  if (services.length > 0 && !isLoopback(host))
    throw new UserError(`${named} They need a loopback host, and not ${host}.`);
  if (services.length > 0 && !isSingleUser) {
    throw new UserError(`${named} If that is only you, and no proxy leads to it, start it with --single-user.`);
  }
}
