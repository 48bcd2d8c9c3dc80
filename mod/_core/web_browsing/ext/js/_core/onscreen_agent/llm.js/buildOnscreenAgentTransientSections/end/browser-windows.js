/** A page chooses its title and address, so they are kept short and in quotes. */
const quoted = (text) => JSON.stringify(text.slice(0, 120));

function lineOf({ id, url, title, isLoading, isReadable }) {
  const state = isLoading ? "(loading)" : !isReadable && "(another origin: cannot be read)";
  return [`${id}:`, quoted(url), title && quoted(title), state].filter(Boolean).join(" ");
}

export default async function listWindows({ result }) {
  if (!space.context.tags().includes("browser:open")) return;
  const content = (await space.browser.list()).map(lineOf).join("\n");
  result.sections.push({ key: "browser-windows", heading: "Open browser windows", content, order: 10 });
}
