import type { Route } from "../route.ts";
import type { Action } from "./answers.ts";

/** A nested skill's id has slashes, which may be sent as they are. */
const SKILL = "/v1/skills/:id{.+}";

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

let loaded: Promise<typeof import("./answers.ts")> | undefined;

export const SKILLS_ROUTES: Route[] = [
  route("GET", "/v1/openapi.json", "describe"),
  route("GET", "/v1/skills", "list"),
  route("POST", "/v1/skills", "create"),
  route("POST", `${SKILL}/scripts/:script/run`, "run"),
  route("POST", `${SKILL}/copy`, "copy"),
  route("GET", SKILL, "get"),
  route("PUT", SKILL, "update"),
  route("DELETE", SKILL, "delete"),
];
