// The service `skills_api`, asked under this page's tags.

async function call(method, path, { query, body, json = JSON.stringify(body), etag, signal } = {}) {
  const parameters = new URLSearchParams({ ...query, context_tags: space.context.tags().join(",") });
  const response = await fetch(`${space.app.base}v1/skills${path}?${parameters}`, {
    method,
    signal,
    headers: { "content-type": "application/json", ...(etag && { "if-match": etag }) },
    body: json,
  }).catch(() => {
    throw new Error("The server did not answer.");
  });
  if (response.status === 204) return undefined;
  const reply = await response.json().catch(() => undefined);
  if (response.ok && !reply) throw new Error("The server's answer did not arrive whole.");
  if (response.ok) return { ...reply, etag: response.headers.get("etag") };
  const { message = `The server answered ${response.status}.`, field } = reply?.error ?? {};
  throw Object.assign(new Error(message), { field, status: response.status });
}

const at = (id) => `/${encodeURIComponent(id)}`;

export const server = {
  list: (query) => call("GET", "", { query }),
  get: (id) => call("GET", at(id)),
  create: (body) => call("POST", "", { body }),
  update: (id, body, etag) => call("PUT", at(id), { body, etag }),
  delete: (id) => call("DELETE", at(id)),
  copy: (id, name) => call("POST", `${at(id)}/copy`, { body: { name } }),
  /** `input` is JSON, which goes as it was typed, since a parse would round its long numbers. */
  run(id, script, input, signal) {
    const json = `{"input": ${input}, "tags": ${JSON.stringify(space.context.tags())}}`;
    return call("POST", `${at(id)}/scripts${at(script)}/run`, { json, signal });
  },
};
