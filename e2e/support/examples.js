/** Runs each code block of a skill as the agent would, top to bottom, and gives what each returns. */
export async function runExamples(page, id, passedOver = []) {
  const { body } = await page.evaluate((name) => space.skills.read(name), id);
  const results = [];
  for (const [, language, code] of body.matchAll(/^```(\w*)\n(.*?)^```$/gms)) {
    if (passedOver.includes(language)) continue;
    if (language !== "js") throw new Error(`The skill ${id} has a "${language}" block, which no test would run.`);
    results.push(await page.evaluate((source) => new (async () => {}).constructor(source)(), code));
  }
  return results;
}
