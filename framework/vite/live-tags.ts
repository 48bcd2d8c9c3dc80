import type { ViteDevServer, WebSocketClient } from "vite";
import { TAGS_EVENT } from "../core/inspection.ts";

/** Gives the tags of the open page that last had the focus, or a change of them. */
export function followLiveTags(server: ViteDevServer, onChange: () => void): () => string[] | undefined {
  const pages = new Map<WebSocketClient["socket"], string[]>();
  server.ws.on(TAGS_EVENT, (tags: unknown, { socket }) => {
    if (!Array.isArray(tags)) return;
    if (!pages.delete(socket)) {
      socket.once("close", () => {
        pages.delete(socket);
        onChange();
      });
    }
    pages.set(socket, tags.map(String));
    onChange();
  });
  return () => [...pages.values()].at(-1);
}
