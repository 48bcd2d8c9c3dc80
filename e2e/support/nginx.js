import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { expect, test } from "seamwork/testing/playwright";
import { createFolder } from "./folders.js";

/** Debian puts it where only root looks. */
const PATH = `${process.env.PATH}${path.delimiter}/usr/sbin`;

/** Below those that the system hands out, which another test's server could get before nginx has started. */
const FIRST_PORT = 20_000;
const PORTS_PER_WORKER = 100;

export async function freePort() {
  const first = FIRST_PORT + test.info().parallelIndex * PORTS_PER_WORKER;
  for (let port = first; port < first + PORTS_PER_WORKER; port++) if (await isFree(port)) return port;
  throw new Error(`The ${PORTS_PER_WORKER} ports from ${first} are all in use.`);
}

async function isFree(port) {
  const server = net.createServer();
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
  } catch {
    return false;
  }
  await once(server.close(), "close");
  return true;
}

/** Runs nginx with `site` where Debian's own config includes a site, and waits until it listens on `port`. */
export async function startNginx(site, port) {
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  const folder = createFolder({
    "nginx.conf": `daemon off; master_process off; pid nginx.pid; events {}
      http {
        include /etc/nginx/mime.types; default_type application/octet-stream; gzip on;
        log_format upstreams "$upstream_addr"; access_log upstreams.log upstreams;
        ${scratch.join(" ")}
        ${site}
      }`,
  });
  const child = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { env: { ...process.env, PATH } });
  let output = "";
  child.stderr.on("data", (chunk) => {
    output += chunk;
  });
  const stop = () => void child.kill();
  process.on("exit", stop);
  await once(child, "spawn");

  const probe = () =>
    once(net.connect(port, "127.0.0.1").end(), "connect").then(
      () => "listening",
      () => output,
    );
  await expect.poll(probe).toBe("listening");
  /** For each request so far, the servers that it was passed to. */
  const upstreams = () => fs.readFileSync(path.join(folder, "upstreams.log"), "utf8").split("\n").filter(Boolean);
  return { stop, upstreams };
}
