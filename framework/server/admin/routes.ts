import type { Route } from "../route.ts";

export const ADMIN_ROUTES = ["/admin", "/admin/"].map(
  (path): Route => ({
    method: "GET",
    path,
    service: "admin",
    access: "admin",
    refusalPage: async (base, username) => (await import("./page.ts")).refusalPage(base, username),
    answer: async (call) => (await import("./page.ts")).sendAdminPage(call),
  }),
);
