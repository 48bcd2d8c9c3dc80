// A pack as it travels. A compressor pays little for a name only if it has just seen a similar one, so what a
// component uses stands beside it, and a seam is not spelt out where its contributions say the same.
import { groupBy, remember } from "./collections.ts";
import type { Pack, PackedComponent, PackedScript, PackedStyle } from "./wire.ts";

/** Longer markup goes apart, where it lies close to the markup that it resembles. */
const SHORT_MARKUP = 200;

/** Its value comes with a name's first use. */
type Use<Value> = [name: string, value?: Value];

type FoldedComponent = Omit<PackedComponent, "html" | "styles" | "scripts"> & {
  html?: string;
  styles?: Use<PackedStyle>[];
  scripts?: Use<PackedScript>[];
  /** It is the next contribution to the seam that its path names. */
  fills?: 1;
};

export interface FoldedPack extends Omit<Pack, "components"> {
  components?: [path: string, component: FoldedComponent][];
  markup?: string[];
}

function seamOf(path: string): string {
  return path.split("/").slice(6, -1).join("/");
}

export function foldPack(pack: Pack): FoldedPack {
  if (!pack.components) return pack as FoldedPack;
  const [styles, scripts] = [new Map(pack.styles), new Map(pack.scripts)];
  const contributions = new Set(pack.seams?.flatMap(([, paths]) => paths));
  const present = groupBy(
    pack.components.map(([path]) => path),
    (path) => (contributions.has(path) ? seamOf(path) : undefined),
  );
  const implied = new Map(pack.seams?.filter(([id, paths]) => present.get(id)?.join("\0") === paths.join("\0")));
  const markup: string[] = [];

  const components = pack.components.map(([path, component]): [string, FoldedComponent] => {
    const isLong = component.html.length > SHORT_MARKUP;
    if (isLong) markup.push(component.html);
    const folded: FoldedComponent = {
      ...component,
      html: isLong ? undefined : component.html,
      styles: component.styles?.map((key) => take(styles, key)),
      scripts: component.scripts?.map((name) => take(scripts, name)),
      fills: contributions.has(path) && implied.has(seamOf(path)) ? 1 : undefined,
    };
    return [path, folded];
  });
  const seams = pack.seams?.filter(([id]) => !implied.has(id));
  return { ...pack, seams, styles: [...styles], scripts: [...scripts], components, markup };
}

function take<Value>(values: Map<string, Value>, name: string): Use<Value> {
  const value = values.get(name);
  values.delete(name);
  return value ? [name, value] : [name];
}

export function unfoldPack({ markup = [], ...pack }: FoldedPack): Pack {
  if (!pack.components) return pack as Pack;
  const seams = new Map(pack.seams);
  const { styles = [], scripts = [] } = pack;
  let next = 0;
  const components = pack.components.map(([path, { fills, ...folded }]): [string, PackedComponent] => {
    if (fills) remember(seams, seamOf(path), () => []).push(path);
    const html = folded.html ?? (markup[next++] as string);
    return [
      path,
      { ...folded, html, styles: namesOf(folded.styles, styles), scripts: namesOf(folded.scripts, scripts) },
    ];
  });
  return { ...pack, seams: [...seams], components, styles, scripts };
}

function namesOf<Value>(uses: Use<Value>[] | undefined, values: [string, Value][]): string[] | undefined {
  return uses?.map(([name, value]) => {
    if (value) values.push([name, value]);
    return name;
  });
}
