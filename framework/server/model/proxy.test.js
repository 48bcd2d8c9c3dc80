import { once } from "node:events";
import http from "node:http";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { forwardToModel } from "./proxy.ts";

afterEach(() => vi.unstubAllEnvs());

/** What a page gets where the model's server answers with `status` and `parts`. */
async function relayed(key, status, parts) {
  const server = http.createServer(async (_, response) => {
    response.writeHead(status);
    for (const part of parts) await new Promise((done) => response.write(part, done));
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  vi.stubEnv("SEAMWORK_MODEL_URL", `http://127.0.0.1:${server.address().port}/v1`);
  vi.stubEnv("SEAMWORK_MODEL", "own-model");
  vi.stubEnv("SEAMWORK_MODEL_KEY", key);
  const init = { method: "POST", headers: { "content-type": "application/json" }, body: '{"messages": []}' };
  return (await forwardToModel(new Request("http://127.0.0.1/", init))).text();
}

test("a stream names neither the model nor, in an error, the key, and its words stay as they are", async () => {
  const content = JSON.stringify('é {"model": "a", "error": 1}');
  const parts = [
    'data: {"model":"own-',
    `model","content":${content}}\n\n`,
    'data: {"error":{"message":"Bad sk-sec',
    'ret-key"}}',
  ];
  expect(await relayed("sk-secret-key", 200, parts)).toBe(
    `data: {"model":"default","content":${content}}\n\ndata: {"error":{"message":"Bad [hidden]"}}`,
  );
});

test("a key of one letter leaves the words of an error whole", async () => {
  expect(await relayed("x", 400, ["The context length is exceeded for x."])).toBe(
    "The context length is exceeded for [hidden].",
  );
});
