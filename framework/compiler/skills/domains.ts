import * as z from "zod";
import { type Choices, HELP_MODE, offeredTags } from "../../core/choices.ts";
import { didYouMean } from "../../core/nearest.ts";
import { Unreadable } from "../errors.ts";
import { listOf, section, text, validate } from "../schemas.ts";
import { readData } from "../text.ts";
import { parseYaml, type Yaml } from "../yaml.ts";

/** One domain's word on one plugin. */
export interface Admission {
  /** The domain's tag. */
  domain: string;
  path: string;
  /** The ids that it admits, where that is not all. */
  skills?: string[];
  mcp: boolean;
  line: number;
}

export interface Domains {
  choices: Choices;
  admissions: Admission[];
}

const NOT_A_TAG = "must be a name with no space or comma";
// YAML takes an unquoted `2024` for a number.
const word = z.preprocess((value) => (typeof value === "number" ? String(value) : value), text);
const name = word.refine((value) => !/[\s,]/.test(value), NOT_A_TAG);

const plugin = z.preprocess(
  (value) => (typeof value === "string" ? { path: value } : value),
  section({
    path: text,
    // With its items commented out, it admits none.
    skills: z.preprocess(
      (value) => (value === null ? [] : value),
      z.array(word, "must be a list, such as [a, b]").optional(),
    ),
    mcp: z.boolean("must be true or false").default(true),
  }),
);

const schema = section({
  default: z.preprocess((value) => (typeof value === "string" ? [value] : value), listOf(name)),
  modes: section({ major: listOf(name), minor: listOf(name) }),
  domains: z
    .record(
      z.string(),
      section({ description: z.string().optional(), plugins: listOf(plugin) }),
      "must be a map of domains",
    )
    .nullish(),
});

export function readDomains(location: string): Domains {
  const yaml = parseYaml(readData(location));
  const { default: defaults, modes, domains } = validate(schema, yaml);
  const unfit = Object.keys(domains ?? {}).find((key) => !name.safeParse(key).success);
  if (unfit !== undefined) throw new Unreadable(`the domain "${unfit}" ${NOT_A_TAG}`, yaml.lineOf(["domains", unfit]));

  const majorModes = [...new Set(modes.major)].map((mode) => `mode:${mode}`);
  const minorModes = [...new Set([...modes.minor.map((mode) => `mode:${mode}`), HELP_MODE])];
  const twice = modes.minor.find((mode) => modes.major.includes(mode));
  if (twice) throw new Unreadable(`the mode "${twice}" is both major and minor`, yaml.lineOf(["modes"]));

  const choices: Choices = {
    domains: Object.keys(domains ?? {}).map((domain) => `domain:${domain}`),
    majorModes,
    minorModes: minorModes.filter((tag) => !majorModes.includes(tag)),
    defaults: [],
  };
  const admissions = Object.entries(domains ?? {}).flatMap(([domain, { plugins }]) =>
    plugins.map((entry, index) => ({
      ...entry,
      domain: `domain:${domain}`,
      line: yaml.lineOf(["domains", domain, "plugins", index]),
    })),
  );
  return { choices: { ...choices, defaults: readDefaults(defaults, choices, yaml) }, admissions };
}

/** A bare name is a domain's or, failing that, a mode's. */
function readDefaults(names: string[], choices: Choices, yaml: Yaml): string[] {
  const offered = offeredTags(choices);
  const tags = names.map((written, index) => {
    const tag = [`domain:${written}`, `mode:${written}`, written].find((each) => offered.includes(each));
    if (tag) return tag;
    const known = offered.map((each) => each.replace(/^\w+:/, ""));
    const message = `the default "${written}" is no domain or mode.${didYouMean(written, known)}`;
    throw new Unreadable(message, yaml.lineOf(["default", index]));
  });
  const distinct = [...new Set(tags)];
  if (distinct.filter((tag) => choices.majorModes.includes(tag)).length > 1) {
    throw new Unreadable("only one major mode can be a default", yaml.lineOf(["default"]));
  }
  return distinct;
}
