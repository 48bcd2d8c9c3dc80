import { AsyncSeriesHook } from "tapable";
import { wrapWith } from "./peer.js";

export const { bare, hooked } = wrapWith(() => {
  const point = new AsyncSeriesHook(["call"]);
  return { add: (hook) => point.tap("bench", hook), run: (call) => point.promise(call) };
});
