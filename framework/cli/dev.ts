import { explainListenError } from "../server/listen.ts";
import { createDevServer } from "../vite/run.ts";
import { type Flags, readApp, readPort, readText, say } from "./options.ts";

export async function dev(app: string | undefined, flags: Flags): Promise<void> {
  const port = readPort(flags);
  const options = { host: readText(flags, "host"), port, strictPort: port === undefined ? undefined : true };
  const server = await createDevServer({ ...readApp(app, flags), allowsScripts: flags.allowScripts === true }, options);
  await server.listen().catch((error) => {
    throw explainListenError(error, String(server.config.server.host), server.config.server.port);
  });
  say(`Open ${server.resolvedUrls?.local[0] ?? server.resolvedUrls?.network[0]}`);
}
