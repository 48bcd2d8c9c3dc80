/** People give an OpenAI-compatible endpoint with or without its last part. */
export function completionsUrl(endpoint: string): string {
  const url = URL.parse(endpoint.trim());
  if (!url?.protocol.startsWith("http")) throw new Error("It must be an address such as http://localhost:11434/v1.");
  if (url.username || url.password) throw new Error("It must hold no password. Give that as the key.");
  url.pathname = url.pathname.replace(/(\/chat\/completions)?\/*$/, "/chat/completions");
  return url.href;
}
