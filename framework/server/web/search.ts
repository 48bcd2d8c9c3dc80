// SearXNG's JSON API.
import { unescape as percentDecoded } from "node:querystring";
import * as z from "zod";
import type { WebSettings } from "../../compiler/web-config.ts";
import { within } from "./deadline.ts";
import { type Download, download } from "./download.ts";
import { maxBytesOf } from "./settings.ts";

const DEFAULT_RESULTS = 10;
const MAX_QUERY_CHARACTERS = 2000;
const MAX_TEXT_CHARACTERS = 1000;

export interface SearchInput {
  query: string;
  limit?: number;
  page?: number;
  language?: string;
  time_range?: string;
  categories?: string;
}

const shortText = z.string().transform((text) => text.slice(0, MAX_TEXT_CHARACTERS));
const optionalText = shortText.optional().catch(undefined);

/** Engines differ in what they fill in, so an odd item is left out, and the rest are kept. */
function itemsOf<Item extends z.ZodType>(item: Item) {
  return z.array(z.unknown()).transform((items) => items.flatMap((each) => item.safeParse(each).data ?? []));
}

const replySchema = z.object({
  results: itemsOf(
    z.object({ url: z.string(), title: optionalText, content: optionalText, publishedDate: optionalText }),
  ),
  // Older versions give an answer as text.
  answers: itemsOf(shortText.or(z.object({ answer: shortText }).transform(({ answer }) => answer))).catch([]),
  suggestions: itemsOf(shortText).catch([]),
  unresponsive_engines: itemsOf(z.array(shortText).transform((nameAndCause) => nameAndCause.join(": "))).catch([]),
});

export async function search(input: SearchInput, settings: WebSettings, signal?: AbortSignal): Promise<object> {
  if (!settings.searxng) {
    throw new Error(
      'No search engine is set. Give the address of a SearXNG instance as "web.searxng" in seamwork.yaml.',
    );
  }
  const limit = input.limit ?? DEFAULT_RESULTS;
  if (limit < 1) throw new Error('The argument "limit" must be at least 1.');
  const endpoint = new URL(settings.searxng);
  const url = requestUrl(endpoint, input);
  const reply = await within({ seconds: settings.timeout_seconds, subject: "The search", signal }, (signal) =>
    download(url, {
      allow: [...settings.allow, endpoint.origin],
      maxBytes: maxBytesOf(settings),
      signal,
      prepare: ({ origin }) => ({ accept: "application/json", ...(origin === endpoint.origin && loginOf(endpoint)) }),
    }),
  );

  const { results, ...notes } = parseReply(reply);
  return {
    query: input.query,
    results: results
      .slice(0, limit)
      .map(({ title, url, content, publishedDate }) => ({ title, url, snippet: content, published: publishedDate })),
    ...Object.fromEntries(Object.entries(notes).filter(([, items]) => items.length > 0)),
  };
}

function requestUrl(endpoint: URL, { query, page, language, time_range, categories }: SearchInput): URL {
  if (query.trim() === "" || query.length > MAX_QUERY_CHARACTERS) {
    throw new Error(`The argument "query" must have from 1 to ${MAX_QUERY_CHARACTERS} characters.`);
  }
  if ((page ?? 1) < 1) throw new Error('The argument "page" must be at least 1.');
  const url = new URL(endpoint.origin);
  url.pathname = `${endpoint.pathname.replace(/(\/search)?\/*$/, "")}/search`;
  url.search = endpoint.search;
  const parameters = { q: query, format: "json", pageno: page, language, time_range, categories };
  for (const [name, value] of Object.entries(parameters)) {
    if (value) url.searchParams.set(name, String(value));
  }
  return url;
}

function loginOf({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  return { authorization: `Basic ${Buffer.from(percentDecoded(`${username}:${password}`)).toString("base64")}` };
}

function parseReply({ status, bytes, isCut }: Download): z.infer<typeof replySchema> {
  if (status === 403) {
    throw new Error(
      'SearXNG answered 403, as it does while JSON is off. Add json to "search.formats" in its settings.yml.',
    );
  }
  if (status === 429) throw new Error("SearXNG answered 429: its limiter holds these requests back.");
  if (isCut) throw new Error('SearXNG\'s reply is larger than "web.max_megabytes" in seamwork.yaml.');
  const json = parseJson(bytes);
  if (status !== 200) {
    const cause = z.object({ error: shortText }).safeParse(json).data?.error;
    throw new Error(`SearXNG answered ${status}${cause ? `: ${cause}` : "."}`);
  }
  const reply = replySchema.safeParse(json).data;
  if (!reply) throw new Error('The reply is not SearXNG\'s JSON. See to "web.searxng" in seamwork.yaml.');
  return reply;
}

function parseJson(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return undefined;
  }
}
