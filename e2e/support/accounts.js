import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { logIn, startApp } from "seamwork/testing/playwright";
import { decodeMessage, encodeMessage } from "../../dist/home/protocol.js";
import { page } from "./folders.js";
import { COMMAND } from "./product.js";

export { logIn };

export const USERS = {
  admin: { isAdmin: true },
  owner: { managedGroups: ["team"] },
  member: { groups: ["team"] },
  other: {},
};

/** An app with accounts and `USERS`. `config` is the rest of its `seamwork.yaml`, and the options are `startApp`'s. */
export function startWithAccounts({ config = "services: [files]", files, ...options } = {}) {
  const all = { "index.html": page(), "seamwork.yaml": `accounts: true\n${config}\n`, ...files };
  return startApp({ files: all, users: USERS, ...options });
}

/** A `fetch` within the app that sends `headers`, follows no redirect, and takes a body as `json` too. */
export function clientWith(app, headers = {}) {
  return (path, { json, ...init } = {}) =>
    fetch(new URL(path, app.url), {
      redirect: "manual",
      ...(json && { method: "POST", body: JSON.stringify(json) }),
      ...init,
      headers: { ...headers, ...(json && { "content-type": "application/json" }), ...init.headers },
    });
}

/** Calls as a user, with their bearer token. */
export function as(app, name) {
  return clientWith(app, { authorization: `Bearer ${app.users[name].token}` });
}

/** Logs in, and gives the value for a `Cookie` header. */
export async function cookieOf(app, username, password = app.users[username].password) {
  const response = await clientWith(app)("api/login", { json: { username, password } });
  if (!response.ok) throw new Error(`${username} cannot log in: ${await response.text()}`);
  return response.headers.get("set-cookie").split(";")[0];
}

/** One call of the service `files`, as the `init` of a request to `api/files`. */
export function filesCall(message) {
  return { method: "POST", headers: { "content-type": "application/octet-stream" }, body: encodeMessage(message) };
}

async function callFiles(client, message) {
  const response = await client("api/files", filesCall(message));
  if (!response.ok) throw new Error(`${response.status}: ${await response.text()}`);
  return decodeMessage(new Uint8Array(await response.arrayBuffer())).result;
}

/** Writes texts, by path from `~`, into the home of a client's user. */
export function writeHome(client, files) {
  const toOperation = ([path, content]) => ({ type: "replace", path: `~/${path}`, bytes: Buffer.from(content) });
  return callFiles(client, { call: "change", operations: Object.entries(files).map(toOperation) });
}

/** The text of a file in the home, if it is there. */
export async function readHome(client, path) {
  const [file] = await callFiles(client, { call: "read", paths: [`~/${path}`], ifPresent: true });
  return file && Buffer.from(file.bytes).toString();
}

/** Runs `seamwork user ...` or `seamwork group ...` on an app's data, with `input` on standard input. */
export async function manage({ folder, data }, args, input = "") {
  const env = { ...process.env, FORCE_COLOR: undefined };
  const child = spawn(process.execPath, [COMMAND, ...args, "--app", folder, "--data", data], { env });
  child.stdin.on("error", () => {}).end(input);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { status, stdout, stderr };
}
