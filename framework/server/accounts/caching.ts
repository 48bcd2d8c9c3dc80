import type { ServerResponse } from "node:http";

/** The Back button shows a stored page without asking, even to the next person at that browser. */
function privately(cacheControl: string, contentType: string): string {
  if (!cacheControl || cacheControl.includes("no-store") || contentType.startsWith("text/html"))
    return "private, no-store";
  return cacheControl.includes("private") ? cacheControl : `private, ${cacheControl.replace(/public,? ?/, "")}`;
}

/** Keeps a response out of shared caches, whatever its route says. Vite's own come this way too. */
export function keepPrivate(response: ServerResponse): void {
  const writeHead = response.writeHead.bind(response) as (status: number, ...rest: unknown[]) => ServerResponse;
  const header = (name: string): string => String(response.getHeader(name) ?? "");
  response.writeHead = (status: number, ...rest: unknown[]) => {
    const last = rest.at(-1);
    if (last && typeof last === "object" && !Array.isArray(last)) {
      for (const [name, value] of Object.entries(last)) if (value !== undefined) response.setHeader(name, value);
      rest.pop();
    }
    response.setHeader("cache-control", privately(header("cache-control"), header("content-type")));
    return writeHead(status, ...rest);
  };
}
