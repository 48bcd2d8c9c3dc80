// The model that the server's environment names.
import { completionsUrl } from "../../agent/endpoint.ts";
import { messageOf } from "../../core/diagnostic.ts";
import { Refusal } from "../refusal.ts";

export interface Upstream {
  url: string;
  model: string;
  key: string;
}

/** Throws what the person who runs the server has to do. */
export function readUpstream(): Upstream {
  const { SEAMWORK_MODEL_URL: url, SEAMWORK_MODEL: model, SEAMWORK_MODEL_KEY: key = "" } = process.env;
  if (!url || !model) {
    const missing = [!url && "SEAMWORK_MODEL_URL", !model && "SEAMWORK_MODEL"].filter(Boolean).join(" and ");
    throw new Refusal(503, `Start the server with ${missing} set, and SEAMWORK_MODEL_KEY if the model needs a key.`);
  }
  if (!/^[!-~]*$/.test(key.trim())) throw new Refusal(503, "SEAMWORK_MODEL_KEY holds a character that no key has.");
  try {
    return { url: completionsUrl(url), model: model.trim(), key: key.trim() };
  } catch (error) {
    throw new Refusal(503, `SEAMWORK_MODEL_URL is not valid. ${messageOf(error)}`);
  }
}
