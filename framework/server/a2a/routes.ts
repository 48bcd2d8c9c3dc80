import type { Route } from "../route.ts";

const cards = ["agent-card.json", "agent.json"].map(
  (name): Route => ({
    method: "GET",
    path: `/agents/:agent/.well-known/${name}`,
    service: "a2a",
    access: "person",
    answer: async (call) => (await import("./card.ts")).answerCard(call),
  }),
);

export const A2A_ROUTES: Route[] = [
  ...cards,
  {
    method: "POST",
    path: "/agents/:agent/a2a",
    service: "a2a",
    access: "person",
    maxBytes: 4 * 2 ** 20,
    answer: async (call) => (await import("./endpoint.ts")).answerRpc(call),
  },
];
