import type { Route } from "../route.ts";
import type { Action } from "./answers.ts";

/** A nested skill's id has slashes, which may be sent as they are. */
const SKILL = "/v1/skills/:id{.+}";
/** So may a script's. The first `/scripts/` parts the two. */
const RUN = "/v1/skills/:id{.+?(?=/scripts/.+/run$)}/scripts/:script{.+(?=/run$)}/run";

/** Kept, since each `import()` goes through the loader again. */
let loaded: Promise<typeof import("./answers.ts")> | undefined;

function route(method: Route["method"], path: string, action: Action): Route {
  return {
    method,
    path,
    service: "skills_api",
    access: "person",
    answer: async (call) => {
      loaded ??= import("./answers.ts");
      return (await loaded).answerSkills(action, call);
    },
  };
}

export const SKILLS_ROUTES: Route[] = [
  route("GET", "/v1/openapi.json", "describe"),
  route("GET", "/v1/skills", "list"),
  route("POST", "/v1/skills", "create"),
  route("POST", RUN, "run"),
  route("POST", `${SKILL}/copy`, "copy"),
  route("POST", "/v1/skills/:address{.+/.+}", "unknown"),
  route("GET", SKILL, "get"),
  route("PUT", SKILL, "update"),
  route("DELETE", SKILL, "delete"),
];
