import { type PropertySchema, stringsSchema, type Tool } from "../../agent/tool.ts";
import type { Workspace } from "../workspace.ts";
import type { CrawlInput } from "./scrape/crawl.ts";
import type { ScrapeInput } from "./scrape/scrape.ts";
import { settingsOf } from "./settings.ts";

const ONLY_MAIN_CONTENT: PropertySchema = {
  type: "boolean",
  description: "false gives the whole page, with its menus and footer",
};

export async function scrapeTools(workspace: Workspace): Promise<Tool[]> {
  return [scrapeTool(workspace), crawlTool(workspace)];
}

function scrapeTool(workspace: Workspace): Tool {
  return {
    name: "browsr_scrape",
    description: "Fetch a web page, and give its main content as Markdown. The page's scripts do not run.",
    inputSchema: stringsSchema(
      { url: "The page's address" },
      {
        only_main_content: ONLY_MAIN_CONTENT,
        offset: { type: "integer", description: "Where to go on in a long page" },
      },
    ),
    isReadOnly: true,
    async run(input: ScrapeInput, signal) {
      const { scrape } = await import("./scrape/scrape.ts");
      return scrape(input, settingsOf(workspace), signal);
    },
  };
}

function crawlTool(workspace: Workspace): Tool {
  return {
    name: "browsr_crawl",
    description: "Fetch a web page and those that it links to on the same site, and give each as Markdown.",
    inputSchema: stringsSchema(
      { url: "The address of the first page" },
      {
        max_depth: { type: "integer", description: "How many links to follow in a row. 2 by default." },
        max_pages: { type: "integer", description: "The most pages to fetch. 10 by default." },
        path: { type: "string", description: "Follow only links whose path starts so, such as /docs/" },
        only_main_content: ONLY_MAIN_CONTENT,
      },
    ),
    aliases: { max_depth: ["depth"], max_pages: ["limit"] },
    isReadOnly: true,
    async run(input: CrawlInput, signal) {
      const { crawl } = await import("./scrape/crawl.ts");
      return crawl(input, settingsOf(workspace), signal);
    },
  };
}
