// All that `routes.ts` loads on first use.
export * from "./group-api.ts";
export * from "./group-files.ts";
export * from "./login.ts";
export * from "./module-api.ts";
export * from "./user-api.ts";
