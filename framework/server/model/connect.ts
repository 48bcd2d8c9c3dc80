import type { LanguageModel } from "ai";
import { connectModel } from "../../agent/model.ts";
import { askModel } from "./proxy.ts";
import { readUpstream } from "./upstream.ts";

/** For a loop on the server. It asks as a page does, so that no failure can tell a caller the key or the address. */
export function serverModel(): LanguageModel {
  const upstream = readUpstream();
  return connectModel({
    url: "http://model.invalid",
    model: "default",
    send: ({ requestBody }, signal) => askModel(upstream, requestBody, signal),
  });
}
