// A group's layer over plain HTTP.
import { getMimeType } from "hono/utils/mime";
import { toPath } from "../../core/paths.ts";
import { FileError } from "../../home/errors.ts";
import type { HomeCalls, Operation } from "../../home/protocol.ts";
import { openLayer } from "../files/layer.ts";
import { FILE_STATUSES } from "../files/statuses.ts";
import { Refusal } from "../refusal.ts";
import type { Call } from "../route.ts";
import { directoryOf } from "./confirmed.ts";
import { findGroup } from "./find.ts";

/** Someone else wrote it, so it must not run: neither as a page, nor as a script that a page loads. */
function headersFor(path: string, version: string): Record<string, string> {
  const type = getMimeType(path.toLowerCase()) ?? (/\.(md|ya?ml|toml|ts)$/.test(path) ? "text/plain" : "");
  return {
    "content-type": /javascript|^text\/plain/.test(type)
      ? "text/plain; charset=utf-8"
      : type || "application/octet-stream",
    "content-security-policy": "sandbox",
    "x-content-type-options": "nosniff",
    etag: `"${version}"`,
  };
}

/** The version that the file must have, or `null` if it must not exist. */
async function conditionOf({ headers }: Request, layer: HomeCalls, path: string): Promise<Operation["version"]> {
  if (headers.get("if-none-match") === "*") return null;
  // A proxy that compresses makes the tag weak.
  const wanted = headers.get("if-match")?.replace(/^(W\/)?"|"$/g, "");
  if (wanted !== "*") return wanted;
  // Any version will do. Where there is no file, the change is refused as it is for any other tag.
  return (await layer.info({ path }).catch(() => ({ version: wanted }))).version;
}

/** The rules of a home name every path from `~`, and here that is left off. */
function withoutTilde(text: string): string {
  return text.replace(/(?<=^|[ "])~\//g, "");
}

async function inLayer(call: Call, work: (layer: HomeCalls, path: string) => Promise<Response>): Promise<Response> {
  const { host } = call.workspace;
  const { folder } = findGroup(directoryOf(call).accounts, call.params.group as string);
  const address = new URL(call.request.url).pathname.slice(host.site().base.length);
  const path = toPath(address.replace(/^api\/groups\/[^/]+\/files\/?/, "~/"));
  try {
    return await work(await openLayer(host, folder), path);
  } catch (error) {
    throw error instanceof FileError ? new Refusal(FILE_STATUSES[error.code], withoutTilde(error.message)) : error;
  }
}

export function readGroupFile(call: Call): Promise<Response> {
  return inLayer(call, async (layer, path) => {
    if (path.endsWith("/") || (await layer.info({ path })).isDirectory) {
      const { paths } = await layer.list({ path, recursive: true });
      return Response.json({ paths: paths.map((each) => each.slice(2)) });
    }
    const [file] = await layer.read({ paths: [path] });
    return new Response(file?.bytes, { headers: headersFor(path, file?.version as string) });
  });
}

export async function writeGroupFile(call: Call): Promise<Response> {
  const bytes = new Uint8Array(await call.request.arrayBuffer());
  return inLayer(call, async (layer, path) => {
    const operation: Operation = path.endsWith("/")
      ? { type: "folder", path }
      : { type: "replace", path, bytes, version: await conditionOf(call.request, layer, path) };
    if (operation.type === "folder" && bytes.length > 0)
      throw new FileError("invalid", "A file's path cannot end in a slash.");
    const [changed] = await layer.change({ operations: [operation] });
    return Response.json({ path: changed?.path.slice(2), version: changed?.version });
  });
}

export function deleteGroupFile(call: Call): Promise<Response> {
  return inLayer(call, async (layer, path) => {
    const version = await conditionOf(call.request, layer, path);
    const [changed] = await layer.change({ operations: [{ type: "delete", path, version }] });
    return Response.json({ path: changed?.path.slice(2) });
  });
}
