import MiniSearch from "minisearch";
import { stemmer } from "stemmer";
import type { Skill } from "../core/catalog.ts";
import { remember } from "../core/collections.ts";

const MAX_RESULTS = 10;
const MAX_QUERY_WORDS = 32;
/** Earlier versions, and other people's skills, that the index may hold beside those that are searched. */
const MAX_IDLE = 20_000;
/** These scripts put no spaces between words, nor around a Latin one. Each of their characters counts as a word. */
const UNSPACED = String.raw`[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]`;
const WORD = new RegExp(String.raw`${UNSPACED}|[[\p{L}\p{M}\p{N}]--${UNSPACED}]+`, "gv");
/** These are in most descriptions and most questions. They only cost time, and blur the ranking. */
const STOP_WORDS = new Set(
  `a an and are as at be by can do for from how i if in into is it me my of on or our should so that the this to
  use using we what when which with you your`.split(/\s+/),
);

interface Document {
  id: number;
  name: string;
  description: string;
}

/** Ranks skills by their names and descriptions. It indexes each skill once, so a change of tags costs nothing. */
export class SkillSearch {
  readonly #stems = new Map<string, string | undefined>();
  /** By id. Skills of one id from several sources, and a skill before and after an edit, each have one. */
  readonly #documents = new Map<string, (Document & { title: string })[]>();
  readonly #index = new MiniSearch<Document>({
    fields: ["name", "description"],
    tokenize: (text) => text.match(WORD) ?? [],
    processTerm: (term) => remember(this.#stems, term, () => stemOf(term)),
  });
  readonly #maxIdle: number;

  constructor(maxIdle = MAX_IDLE) {
    this.#maxIdle = maxIdle;
  }

  /** The best of `skills`, best first. */
  search(skills: readonly Skill[], query: string): Skill[] {
    if (this.#index.documentCount > skills.length + this.#maxIdle) this.#forgetAll();
    const active = new Map(skills.map((skill) => [this.#documentOf(skill).id, skill]));
    const words = query.match(WORD)?.slice(0, MAX_QUERY_WORDS) ?? [];
    const options = { boost: { name: 2 }, processTerm: stemOf, boostDocument: (id: number) => Number(active.has(id)) };
    const exact = this.#index.search(words.join(" "), options);
    const isEnough = exact.length >= MAX_RESULTS;
    // Near misses cost several times as much, and matter only where few skills have the words themselves.
    const results = isEnough
      ? exact
      : this.#index.search(words.join(" "), { ...options, prefix: isLong, fuzzy: slipsIn });

    const wanted = query.trim();
    const named = skills.filter(({ id, name }) => id === wanted || name === wanted);
    const ranked = results.slice(0, MAX_RESULTS).map(({ id }) => active.get(id) as Skill);
    return [...new Set([...named, ...ranked])].slice(0, MAX_RESULTS);
  }

  #forgetAll(): void {
    this.#index.removeAll();
    this.#documents.clear();
    this.#stems.clear();
  }

  #documentOf({ id, name, description }: Skill): Document {
    const versions = remember(this.#documents, id, () => []);
    const known = versions.find((version) => version.description === description && version.title === name);
    if (known) return known;
    const document = {
      id: this.#index.documentCount,
      title: name,
      name: name === id ? id : `${name} ${id}`,
      description,
    };
    versions.push(document);
    this.#index.add(document);
    return document;
  }
}

function stemOf(term: string): string | undefined {
  const word = term
    .normalize("NFKD")
    .replace(/(?<=\p{Script=Latin})\p{M}+/gu, "")
    .toLowerCase();
  return STOP_WORDS.has(word) ? undefined : stemmer(word);
}

function isLong(term: string): boolean {
  return term.length > 2;
}

function slipsIn(term: string): number | false {
  return term.length > 4 && 0.2;
}
