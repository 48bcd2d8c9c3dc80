import type { IncomingMessage, ServerResponse } from "node:http";
import type { ViteDevServer } from "vite";
import { doorOf } from "../server/access.ts";
import type { Door } from "../server/accounts/door.ts";
import type { Person } from "../server/person.ts";
import type { Workspaces } from "../server/workspaces.ts";

/** With accounts on, puts Vite's socket behind the login, and gives the same check for what its middleware sends. */
export function requireLogin(
  server: ViteDevServer,
  workspaces: Workspaces,
): (request: IncomingMessage, response: ServerResponse) => Promise<Person | undefined> {
  let door: Door | undefined;
  async function open(): Promise<Door> {
    door = await doorOf(workspaces);
    return door;
  }

  // Vite's own listener runs next, so there is no time to wait. A page asks again after a restart.
  server.httpServer?.prependListener("upgrade", (request, socket) => {
    if (!workspaces.host.site().settings.accounts || door?.letConnect(request, socket)) return;
    socket.destroy();
    void open();
  });
  return async (request, response) => (await open()).letPass(request, response);
}
