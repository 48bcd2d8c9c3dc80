import assert from "node:assert/strict";
import { addUsers, createFolder } from "seamwork/testing/playwright";
import { manage } from "../../support/accounts.js";
import { runCommand } from "../../support/product.js";
import { scriptSkill } from "../../support/sandbox.js";
import { createWorkload } from "../workload.js";
import { skillFiles, times } from "./inputs.js";

async function expectOutput(pattern, ...args) {
  const { status, output } = await runCommand(...args);
  assert.equal(status, 0, output);
  assert.match(output, pattern);
}

async function onModules({ size, seed, time }) {
  const app = createFolder(createWorkload({ modules: size, seed }).tree);
  const contribution = ["new", "contribution", "bench/shell", "--module", "bench/app", "--app", app];
  await time("check", () => expectOutput(/Found/, "check", app));
  await time("graph", () => expectOutput(/bench\/x0/, "graph", app));
  await time("build", () => expectOutput(/Wrote/, "build", app, "--out", createFolder()));
  await time("new module", (n) => expectOutput(/Wrote/, "new", "module", `acme/m${n}`, "--app", app));
  await time("new contribution", (n) => expectOutput(/Wrote/, ...contribution, "--name", `new${n}`));
}

async function onSkills({ size, seed, time }) {
  const script = scriptSkill("mod/acme/run/ext/skills/greeter", { "greet.sh": "echo hello" });
  const app = createFolder({ ...skillFiles(size, seed), ...script });
  const skills = (pattern, ...args) => expectOutput(pattern, "skills", ...args, "--app", app);
  await time("skills search", () => skills(/skill-\d+/, "search", "invoice"));
  await time("skills show", () => skills(/invoice/, "show", "skill-7"));
  await time("skills explain", () => skills(new RegExp(`skill-${size - 1} `), "explain"));
  await time("skills run", () => skills(/hello/, "run", "greeter", "greet"));
}

async function onUsers({ size, time }) {
  const app = { folder: createFolder({ "index.html": "" }), data: createFolder() };
  await addUsers(app.data, Object.fromEntries(times(size, (n) => [`user${n}`, { groups: [`group${n >> 3}`] }])));
  const succeed = async (args, input) => assert.equal((await manage(app, args, input)).status, 0);
  await time("user add", (n) => succeed(["user", "add", `new${n}`, "--password-stdin"], "a long password"));
  await time("user list", () => succeed(["user", "list"]));
  await time("group add-member", (n) => succeed(["group", "add-member", "group0", `new${n}`]));
}

export const COMMANDS = {
  "N modules": [400, onModules],
  "N skills": [2000, onSkills],
  "N users": [10_000, onUsers],
};
