import { test as base, expect, type Page } from "@playwright/test";
import { STARTED_ATTRIBUTE } from "../core/wire.ts";
import { type RunningApp, type StartOptions, startApp } from "./start-app.ts";

export { createFolder, writeFiles } from "./folders.ts";
export { runProgram, startProgram } from "./programs.ts";
export { startStaticHost } from "./static-host.ts";
export { addUsers } from "./users.ts";
export { expect, type RunningApp, type StartOptions, startApp };

export interface TestFixtures {
  /** Waits for a diagnostic or uncaught error that matches, and lets the test pass with it. Gives all such lines. */
  reported(pattern: RegExp): Promise<string[]>;
}

export interface WorkerFixtures {
  /** Which app to start, and how. With `false` none is, for tests that start their own. */
  seamwork: StartOptions | false;
  app: RunningApp | undefined;
}

/** Opens an address, and waits until Alpine has started. */
export async function visit(page: Page, url = "./"): Promise<void> {
  await page.goto(url);
  if (new URL(page.url()).pathname.endsWith("/login"))
    throw new Error(`${url} asks for a login. Call logIn(page, app, name) first, with the name among the app's users.`);
  await page.locator(`html[${STARTED_ATTRIBUTE}]`).waitFor({ state: "attached" });
}

/** Logs a page's browser context in as one of the app's `users`. */
export async function logIn(page: Page, { url, users }: RunningApp, username: string): Promise<void> {
  const data = { username, password: users?.[username]?.password };
  const response = await page.request.post(`${url}api/login`, { data });
  if (!response.ok()) throw new Error(`${username} cannot log in: ${await response.text()}`);
}

/** Starts the app once for each worker, makes it the `baseURL`, and fails a test on any diagnostic that it did not expect. */
export const test = base.extend<TestFixtures, WorkerFixtures>({
  seamwork: [{}, { option: true, scope: "worker" }],

  app: [
    async ({ seamwork }, use) => {
      const app = seamwork ? await startApp(seamwork) : undefined;
      await use(app);
      app?.stop();
    },
    { scope: "worker" },
  ],

  baseURL: ({ app, baseURL }, use) => use(app?.url ?? baseURL),

  reported: [
    async ({ context }, use) => {
      const lines: string[] = [];
      const wanted: RegExp[] = [];
      context.on("console", (message) => {
        const isProblem = message.type() === "error" || message.type() === "warning";
        if (isProblem && message.text().startsWith("[seamwork]")) lines.push(message.text());
      });
      context.on("weberror", (error) => lines.push(`Uncaught: ${error.error().message}`));

      await use(async (pattern) => {
        wanted.push(pattern);
        await expect.poll(() => lines).toContainEqual(expect.stringMatching(pattern));
        return lines.filter((line) => line.match(pattern));
      });
      // A round trip to each page lets its last lines arrive.
      await Promise.allSettled(context.pages().map((page) => page.evaluate("0")));
      const unexpected = lines.filter((line) => !wanted.some((pattern) => line.match(pattern)));
      expect(unexpected, "The page reported what the test did not expect").toEqual([]);
    },
    { auto: true },
  ],
});
