// Which model is asked, and the last word on each request to it.
import { preference } from "./preferences.js";
import { askServer } from "./server.js";

const SERVICE = "api/model";

/** `{url, model, key}`, as the person has entered them. */
export const ownModel = preference("model");

export const prepareOnscreenAgentApiRequest = space.extend(
  import.meta,
  /** @param {import("seamwork/agent/loop").ApiRequest} request */
  async function prepareOnscreenAgentApiRequest(request) {
    return request;
  },
);

/** Gives `{settings, isOnServer}`, or where there is no model, perhaps the server's `remedy`. */
export async function findModel() {
  const url = location.origin + space.app.base + SERVICE;
  const server = space.app.services.includes("model") ? await askServer(SERVICE) : {};
  if (server.isConnected) return { isOnServer: true, settings: { url, model: "default" } };
  return { settings: ownModel.get()?.url ? ownModel.get() : undefined, remedy: server.remedy };
}
