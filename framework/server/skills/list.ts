// GET /v1/skills. A reply is kept until the skills change, and is sent as a file of the site is.
import { LRUCache } from "lru-cache";
import type * as z from "zod";
import type { Site } from "../../compiler/site.ts";
import { Refusal } from "../refusal.ts";
import type { Call } from "../route.ts";
import { sendFile } from "../send-file.ts";
import type { Entry } from "./entries.ts";
import { readQuery } from "./input.ts";
import { catalogEntriesOf } from "./listing.ts";
import { publicSkillsOf } from "./public-skills.ts";
import { judgeBy, summaryOf } from "./records.ts";
import { DEFAULT_PAGE_SIZE, ListQuery, type SkillList } from "./schemas.ts";

type Query = z.infer<typeof ListQuery>;

const FILE = "skills.json";
const MAX_KEPT_REPLIES = 8;

/** For each catalog, a site whose one file is the reply, by all else that it depends on. */
const replies = new WeakMap<object, LRUCache<string, Site>>();

export async function listSkills({ context, request, workspace }: Call): Promise<Response> {
  const query = readQuery(request, ListQuery);
  if (query.page !== undefined && query.offset !== undefined) {
    throw new Refusal(400, 'Give either "page" or "offset".', "page");
  }
  const entries = await catalogEntriesOf(workspace);
  const tags = query.context_tags ?? (await workspace.tags());
  const shared = await publicSkillsOf(workspace.host).visibleTo(workspace.person);

  const kept = replies.get(entries) ?? new LRUCache<string, Site>({ max: MAX_KEPT_REPLIES });
  const key = JSON.stringify([query, tags, shared.version]);
  const makeReply = (): string => JSON.stringify(pageOf([...entries.values(), ...shared.entries()], query, tags));
  const site = kept.get(key) ?? { ...workspace.host.site(), files: new Map([[FILE, makeReply()]]) };
  replies.set(entries, kept.set(key, site));
  return sendFile(context, site, FILE, workspace.host.isProduction);
}

function pageOf(entries: Entry[], query: Query, tags: string[]): z.infer<typeof SkillList> {
  const matching = entries.filter(matcherFor(query));
  const limit = query.limit ?? (query.page === undefined ? matching.length : DEFAULT_PAGE_SIZE);
  const start = query.offset ?? ((query.page ?? 1) - 1) * limit;
  const judge = judgeBy(tags);
  return {
    skills: matching.slice(start, start + limit).map((entry) => summaryOf(entry, judge(entry))),
    total: matching.length,
    next_offset: start + limit < matching.length ? start + limit : null,
  };
}

function matcherFor({ search = "", tag, visibility }: Query): (entry: Entry) => boolean {
  const words = search.toLowerCase().match(/\S+/g) ?? [];
  return ({ id, head, visibility: whose }) => {
    if ((visibility && whose !== visibility) || (tag && !head.tags.includes(tag))) return false;
    const text = words.length > 0 ? [id, head.name, head.description, ...head.tags].join("\n").toLowerCase() : "";
    return words.every((word) => text.includes(word));
  };
}
