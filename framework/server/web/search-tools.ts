import { stringsSchema, type Tool } from "../../agent/tool.ts";
import type { Workspace } from "../workspace.ts";
import type { SearchInput } from "./search.ts";
import { settingsOf } from "./settings.ts";

export async function searchTools(workspace: Workspace): Promise<Tool[]> {
  return [
    {
      name: "search",
      description: "Search the web. Gives each result's title, address and snippet, as JSON.",
      inputSchema: stringsSchema(
        { query: "What to search for" },
        {
          limit: { type: "integer", description: "The most results to give. 10 by default." },
          page: { type: "integer", description: "Which page of results, from 1" },
          language: { type: "string", description: "A language code, such as en or de-CH" },
          time_range: {
            type: "string",
            enum: ["day", "week", "month", "year"],
            description: "Only results this recent",
          },
          categories: { type: "string", description: "Such as news or science, separated by commas" },
        },
      ),
      isReadOnly: true,
      async run(input: SearchInput, signal) {
        const { search } = await import("./search.ts");
        return JSON.stringify(await search(input, settingsOf(workspace), signal));
      },
    },
  ];
}
