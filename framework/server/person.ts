import { LOCAL_HOME, type PersonalLayer } from "../compiler/data-folder.ts";

/** Who is calling, as far as the app that they get depends on it. */
export interface Person {
  name: string;
  /** Their groups' layers, and then their home. */
  layers: [...PersonalLayer[], PersonalLayer];
}

/** Without accounts there is one person. */
export const LOCAL: Person = { name: "local", layers: [LOCAL_HOME] };

export function homeLayerOf({ layers }: Person): PersonalLayer {
  return layers.at(-1) as PersonalLayer;
}
