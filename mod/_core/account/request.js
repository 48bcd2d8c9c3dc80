/** A template tag for a path, in which each value stays one name. */
export function at(parts, ...names) {
  for (const name of names) {
    // A browser resolves `..` even where it is escaped.
    if (typeof name !== "string" || /^\.{0,2}$/.test(name))
      throw new TypeError(`Expected a name, and got ${JSON.stringify(name)}.`);
  }
  return String.raw(parts, ...names.map(encodeURIComponent));
}

/** Calls the HTTP API of accounts. A refusal is an error with the server's `message`, `status` and `field`. */
export async function request(method, path, body) {
  const response = await fetch(`${space.app.base}api/${path}`, {
    method,
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  }).catch((error) => {
    const doubt = method === "GET" ? "" : " The change may or may not have been made.";
    throw new Error(`The server did not answer (${error.message}).${doubt}`);
  });
  const answer = await response.json().catch(() => undefined);
  if (response.ok && answer) return answer;
  const { message = `The server answered with status ${response.status}.`, field } = answer?.error ?? {};
  throw Object.assign(new Error(message), { status: response.status, field });
}
