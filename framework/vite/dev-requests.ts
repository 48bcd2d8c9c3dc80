import fs from "node:fs";
import path from "node:path";
import { getRequestListener } from "@hono/node-server";
import type { Connect, ViteDevServer } from "vite";
import { FileFailure } from "../compiler/errors.ts";
import { throwingScript } from "../compiler/forms.ts";
import { versionFolder } from "../compiler/site.ts";
import { ADMIN_PAGE } from "../core/paths.ts";
import { createApp } from "../server/app.ts";
import { boundHost, refuseForeign } from "../server/listen.ts";
import type { Person } from "../server/person.ts";
import { nameOf, routesAt } from "../server/router.ts";
import { SITE_FILES } from "../server/routes.ts";
import { explainBundlerError } from "./bundler-errors.ts";
import { requireLogin } from "./dev-login.ts";
import { DEV_VERSION, renderPage } from "./dev-site.ts";
import type { LiveApp } from "./live-app.ts";
import type { Session } from "./session.ts";

/** Runs ahead of Vite's own middleware, which then sees only requests for what has been imported. */
export function answerRequests(server: ViteDevServer, live: LiveApp): Connect.NextHandleFunction {
  const app = createApp(live.workspaces);
  // The host of a user's own Vite config must keep its `Request` and `Response`.
  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  const { publicDir, server: options } = server.config;
  const bound = boundHost(options.host);
  const identify = requireLogin(server, live.workspaces);

  function hasRoute(url: string): boolean {
    return routesAt(url, live.current().site).some(({ route }) => route !== SITE_FILES);
  }

  function isOurs(name: string, url: string): boolean {
    const { site, pages } = live.current();
    if (site.files.has(name) || pages.has(name) || hasRoute(url)) return true;
    // Vite would send these from disk, whatever the layers and the rules on private files say.
    const isInPublic = publicDir !== "" && fs.existsSync(path.join(publicDir, name));
    return isInPublic || name.startsWith("mod/") || name.startsWith(versionFolder(DEV_VERSION));
  }

  async function isPersonal(person: Person, name: string): Promise<boolean> {
    const sites = await live.workspaces.host.sitesOf(person);
    return sites[0].personal !== undefined && (sites[0].files.has(name) || name.startsWith("assets/"));
  }

  return async (request, response, next) => {
    try {
      const current = live.current();
      const { site, pages } = current;
      if (refuseForeign(request, response, { bound, hosts: site.hosts })) return;
      const name = nameOf(request.url ?? "/", site.base);
      if (site.settings.accounts) {
        const person = await identify(request, response);
        // The app knows how to refuse, and has the login.
        if (!person || hasRoute(request.url ?? "/") || (await isPersonal(person, name ?? "")))
          return await listener(request, response);
      }
      // The admin page is its route's to send.
      if (name !== undefined && pages.has(name) && `/${name}` !== ADMIN_PAGE) {
        const html = await renderPage(server, current, name);
        response.writeHead(200, {
          ...options.headers,
          "content-type": "text/html; charset=utf-8",
          "cache-control": "no-cache",
        });
        response.end(html);
      } else if (name !== undefined && isOurs(name, request.url ?? "/")) await listener(request, response);
      else next();
    } catch (error) {
      next(error);
    }
  };
}

/** A script that Vite cannot transform throws its reason. A 500 would look like a network failure, and be retried. */
export function answerErrors(session: Session): Connect.ErrorHandleFunction {
  return (error, request, response, next) => {
    if (!error?.id || request.headers.accept?.includes("text/css")) return next(error);
    const problem = error instanceof FileFailure ? error.diagnostic : explainBundlerError(session, error, error.id);
    session.print([problem], { keepEarlier: true });
    response
      .writeHead(200, { "content-type": "text/javascript", "cache-control": "no-store" })
      .end(throwingScript(problem));
  };
}
