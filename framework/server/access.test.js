import { expect, test } from "vitest";
import { admit } from "./access.ts";

test.each([undefined, "misspelt", "admin"])(
  "without accounts, a route whose access is %s is closed",
  async (access) => {
    const workspaces = { host: { site: () => ({ settings: { accounts: false } }) } };
    await expect(admit({ access }, {}, {}, workspaces)).rejects.toMatchObject({ status: 403 });
  },
);
