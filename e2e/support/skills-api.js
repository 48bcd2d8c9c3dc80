import { expect } from "@playwright/test";

/** Calls `/v1/skills` through a client of `accounts.js`. Each method gives `{status, headers, body}`. */
export function skillsApi(client) {
  const call =
    (method) =>
    async (path = "", json = undefined, init = {}) => {
      const response = await client(`v1/skills${path}`, { method, json, ...init });
      const body = response.status === 204 ? undefined : await response.json();
      return { status: response.status, headers: response.headers, body };
    };
  const get = call("GET");
  const post = call("POST");
  return {
    get,
    post,
    put: call("PUT"),
    delete: call("DELETE"),
    create: (fields) => post("", { content: "Text", ...fields }),
    ids: async (query = "") => (await get(`?${query}`)).body.skills.map(({ id }) => id),
  };
}

export function refusal(status, field, message = /./) {
  return { status, body: { error: { message: expect.stringMatching(message), ...(field && { field }) } } };
}
