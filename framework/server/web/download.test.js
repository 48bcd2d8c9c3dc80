import { once } from "node:events";
import net from "node:net";
import { expect, test } from "vitest";
import { download } from "./download.ts";

test("over TLS, a download offers HTTP/1.1 alone", async () => {
  const hello = Promise.withResolvers();
  const server = net.createServer((socket) =>
    socket.once("data", (bytes) => {
      hello.resolve(bytes.toString("latin1"));
      socket.destroy();
    }),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = new URL(`https://127.0.0.1:${server.address().port}/`);

  const options = { allow: [url.host], maxBytes: 1, signal: new AbortController().signal };
  await expect(download(url, options)).rejects.toThrow("the connection was cut");
  server.close();
  // The list of protocols is nine bytes long, and its one name eight.
  expect(await hello.promise).toContain("\x00\x09\x08http/1.1");
});
