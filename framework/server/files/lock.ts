import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";

export type Release = () => Promise<unknown>;

/**
 * Takes the lock for a real path, unless another has it.
 * A socket is the one lock that Node has which the system gives back, however the process ends.
 */
export async function tryLock(location: string): Promise<Release | undefined> {
  const name = `seamwork-${createHash("sha256").update(location).digest("hex").slice(0, 24)}`;
  const nameless: Record<string, string> = { linux: `\0${name}`, win32: `\\\\.\\pipe\\${name}` };
  const address = nameless[process.platform] ?? path.join(os.tmpdir(), name);

  const release = await listen(address);
  if (release || process.platform in nameless || (await isAnswered(address))) return release;
  fs.rmSync(address, { force: true });
  return listen(address);
}

async function listen(address: string): Promise<Release | undefined> {
  const server = net.createServer((socket) => socket.destroy()).unref();
  try {
    await once(server.listen(address), "listening");
    return () => once(server.close(), "close");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
    return undefined;
  }
}

function isAnswered(address: string): Promise<boolean> {
  return once(net.connect(address).resume(), "connect").then(
    () => true,
    () => false,
  );
}
