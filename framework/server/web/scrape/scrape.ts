import type { WebSettings } from "../../../compiler/web-config.ts";
import { parseWebUrl } from "../url.ts";
import { excerptOf, fetchPage } from "./page.ts";
import { Robots } from "./robots.ts";

const MAX_CHARACTERS = 50_000;

export interface ScrapeInput {
  url: string;
  only_main_content?: boolean;
  offset?: number;
}

export async function scrape(input: ScrapeInput, settings: WebSettings, signal?: AbortSignal): Promise<string> {
  const options = { settings, robots: new Robots(settings.allow), isWhole: input.only_main_content === false, signal };
  const page = await fetchPage(parseWebUrl(input.url), options);
  const offset = input.offset ?? 0;
  const last = Math.max(page.markdown.length - 1, 0);
  if (offset < 0 || offset > last) throw new Error(`The argument "offset" must be from 0 to ${last}.`);
  return excerptOf(page, offset, MAX_CHARACTERS);
}
