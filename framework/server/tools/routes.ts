import type { Route } from "../route.ts";

/** The server's tools for an agent that runs in a page. Both are POSTs, since the page sends its tags. */
export const TOOL_ROUTES: Route[] = [
  {
    method: "POST",
    path: "/api/agents/:agent/tools",
    service: "skills_api",
    access: "person",
    answer: async (call) => (await import("./for-page.ts")).listTools(call),
  },
  {
    method: "POST",
    path: "/api/agents/:agent/tools/:tool",
    service: "skills_api",
    access: "person",
    answer: async (call) => (await import("./for-page.ts")).runTool(call),
  },
];
