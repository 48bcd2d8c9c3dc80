/** An error with a `code`, as those of `space.api` have. */
export function refusal(code, message) {
  return Object.assign(new Error(message), { code });
}

/** Code may throw anything, even a value that cannot be made a string. */
export function describeThrown(thrown) {
  try {
    const isPlainObject = thrown?.constructor === Object;
    return (isPlainObject ? JSON.stringify(thrown) : String(thrown)) || "an empty message";
  } catch {
    return "a value that cannot be shown";
  }
}
