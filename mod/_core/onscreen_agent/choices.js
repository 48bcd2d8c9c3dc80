import { preference } from "./preferences.js";

/** Only what the person has switched, so that a later change to the app's defaults still reaches them. */
const switched = preference("choices");

function offered() {
  const { domains, majorModes, minorModes } = space.context.choices();
  return [...domains, ...majorModes, ...minorModes];
}

export function restoreChoices() {
  const known = offered();
  for (const [tag, isOn] of Object.entries(switched.get() ?? {})) {
    if (known.includes(tag)) space.context.choose(tag, isOn);
  }
}

export function switchChoice(tag, isOn) {
  const before = space.context.tags();
  space.context.choose(tag, isOn);
  const after = space.context.tags();
  // A major mode switches another off.
  const changed = offered().filter((each) => before.includes(each) !== after.includes(each));
  switched.set({ ...switched.get(), ...Object.fromEntries(changed.map((each) => [each, after.includes(each)])) });
}
