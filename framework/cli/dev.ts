import { explainListenError } from "../server/listen.ts";
import { createDevServer } from "../vite/dev-server.ts";
import type { Flags } from "./flags.ts";
import { readApp, readPort } from "./options.ts";
import { say } from "./terminal.ts";

export async function dev(app: string | undefined, flags: Flags): Promise<void> {
  const port = readPort(flags);
  const options = { host: flags.host, port, strictPort: port === undefined ? undefined : true };
  const server = await createDevServer(
    { ...readApp(app, flags), allowsScripts: flags["allow-scripts"] === true },
    options,
  );
  await server.listen().catch((error) => {
    throw explainListenError(error, String(server.config.server.host), server.config.server.port);
  });
  say(`Open ${server.resolvedUrls?.local[0] ?? server.resolvedUrls?.network[0]}`);
}
