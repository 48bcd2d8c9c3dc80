import { expect, test } from "vitest";
import { utilitiesNamedIn } from "./utilities.ts";

test.each([
  "space.utils.yaml.parse(a)",
  "globalThis.space?.utils?.yaml",
  "space.utils\n  .yaml",
  'space.utils["yaml"]',
  "const { yaml: y, other } = space.utils;",
  "const { utils: { yaml } } = space;",
  "const { utils } = space; utils.yaml.parse(a)",
  "const helpers = space.utils; helpers.yaml.parse(a)",
])("%j names the YAML utility", (text) => {
  expect(utilitiesNamedIn(text)).toEqual(["/mod/_core/framework/js/yaml.js"]);
});

test.each(['import "./utils.js"; read("a.yaml")', 'read("data/utils.yaml")', "space.config.get('yaml')"])(
  "%j does not",
  (text) => {
    expect(utilitiesNamedIn(text)).toEqual([]);
  },
);
