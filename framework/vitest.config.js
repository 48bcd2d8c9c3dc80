import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // The default leaves a core idle, which is half of a small machine.
    maxWorkers: "100%",
    projects: [
      {
        test: {
          name: "node",
          testTimeout: 20_000,
          root: import.meta.dirname,
          include: ["{core,agent,home,compiler,server,vite,cli,testing}/**/*.test.js"],
        },
      },
      {
        test: {
          name: "browser",
          root: import.meta.dirname,
          include: ["runtime/**/*.test.js"],
          environment: "happy-dom",
        },
      },
    ],
  },
});
