import { LLMock } from "@copilotkit/aimock";

/** A mock model, over real HTTP, that gives the replies it has been handed and then says "Done." */
export async function startModel() {
  const mock = new LLMock({ port: 0, logLevel: "silent" });
  const requests = [];
  let replies = [];
  const note = (request) => {
    requests.push(structuredClone(request));
    const reply = replies.shift() ?? { content: "Done." };
    return typeof reply === "function" ? reply(request) : reply;
  };
  const reset = (options) => mock.clearFixtures().on({ predicate: () => true }, note, options);
  reset();
  await mock.start();

  return {
    url: `${mock.url}/v1`,
    requests,
    journal: () => mock.getRequests(),
    /** `options` are the mock's own, such as `latency` or `truncateAfterChunks`. */
    willSay(list, options) {
      replies = list.map((reply) => (typeof reply === "string" ? { content: reply } : reply));
      reset(options);
    },
    stop: () => mock.stop(),
  };
}

export function calls(name, input) {
  return { toolCalls: [{ name, arguments: typeof input === "string" ? input : JSON.stringify(input) }] };
}

export function runs(code) {
  return calls("run_javascript", { code });
}

export function fails(status, message) {
  return { error: { message }, status };
}
