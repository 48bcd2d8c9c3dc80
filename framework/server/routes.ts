// Everything that the server answers. The first match wins.
import { LOOKUP_PATH } from "../core/wire.ts";
import { FILES_PATH, MAX_CALL_BYTES } from "../home/protocol.ts";
import { A2A_ROUTES } from "./a2a/routes.ts";
import { ACCOUNT_ROUTES } from "./accounts/routes.ts";
import { ADMIN_ROUTES } from "./admin/routes.ts";
import type { OpenRoute, Route } from "./route.ts";
import { sendSiteFile } from "./site-files.ts";
import { SKILLS_ROUTES } from "./skills/routes.ts";
import { TOOL_ROUTES } from "./tools/routes.ts";

const mcp = (["GET", "POST", "DELETE"] as const).map(
  (method): Route => ({
    method,
    path: "/mcp",
    service: "mcp",
    access: "person",
    answer: async (call) => (await import("./mcp/http.ts")).answerMcp(call),
  }),
);

const model: Route[] = [
  {
    method: "GET",
    path: "/api/model",
    service: "model",
    access: "person",
    answer: async () => (await import("./model/proxy.ts")).describeModel(),
  },
  {
    method: "POST",
    path: "/api/model/chat/completions",
    service: "model",
    access: "person",
    answer: async ({ request }) => (await import("./model/proxy.ts")).forwardToModel(request),
  },
];

const files: Route = {
  method: "POST",
  path: `/${FILES_PATH}`,
  service: "files",
  access: "person",
  maxBytes: MAX_CALL_BYTES + 16 * 2 ** 20,
  answer: async ({ request, workspace }) =>
    (await import("./files/service.ts")).answerFiles(request, () => workspace.home()),
};

const lookup: Route = {
  method: "POST",
  path: `/${LOOKUP_PATH}`,
  access: "person",
  maxBytes: 2 * 2 ** 20,
  answer: async (call) => (await import("./lookup.ts")).answerLookup(call),
};

export const SITE_FILES: Route = { method: "GET", path: "/*", access: "person", answer: sendSiteFile };

export const ROUTES: (Route | OpenRoute)[] = [
  ...ACCOUNT_ROUTES,
  ...ADMIN_ROUTES,
  ...mcp,
  ...model,
  ...A2A_ROUTES,
  ...TOOL_ROUTES,
  ...SKILLS_ROUTES,
  files,
  lookup,
  SITE_FILES,
];
