import { expect } from "@playwright/test";

const ROLES = { button: "button", checkbox: "input[type=checkbox]", alert: "[role=alert]" };

/** Runs in the page. Follows each step from the document down. */
function find(steps) {
  let found = [document];
  for (const { css, text, exact, index } of steps) {
    const hasText = ({ textContent }) => (exact ? textContent.trim() === text : textContent.includes(text));
    if (css) found = [...new Set(found.flatMap((element) => [...element.querySelectorAll(css)]))];
    if (text) found = found.filter((element) => hasText(element) && ![...element.children].some(hasText));
    if (index !== undefined) found = found.slice(index, index + 1);
  }
  return found;
}

/** Finds its elements anew at each use. An action waits until there is exactly one. */
export class Locator {
  #tab;
  #steps;

  constructor(tab, steps = []) {
    this.#tab = tab;
    this.#steps = steps;
  }

  locator = (css) => this.#narrow({ css });
  getByRole = (role) => this.#narrow({ css: ROLES[role] });
  getByText = (text, { exact } = {}) => this.#narrow({ css: "*", text, exact });
  nth = (index) => this.#narrow({ index });
  first = () => this.nth(0);

  count = () => this.readEach(() => 0).then((values) => values.length);
  waitFor = () => expect.poll(this.count, { message: `${this}`, intervals: [10] }).toBe(1);
  evaluate = async (work, value) => (await this.#handle()).evaluate(work, value);
  evaluateAll = (work) => this.#tab.evaluate(`(${work})(${this.#source})`);
  textContent = () => this.evaluate((element) => element.textContent);

  click = async () => (await this.#handle()).click();
  check = () => this.#setChecked(true);
  uncheck = () => this.#setChecked(false);

  async fill(text) {
    await this.evaluate((input) => input.select());
    await (await this.#handle()).type(text);
  }

  /** What `read(element, ...args)` gives in the page for each element that matches now. */
  readEach(read, ...args) {
    return this.#tab.evaluate(`${this.#source}.map((element) => (${read})(element, ...${JSON.stringify(args)}))`);
  }

  toString() {
    return JSON.stringify(this.#steps);
  }

  get #source() {
    return `(${find})(${this})`;
  }

  #narrow(step) {
    return new Locator(this.#tab, [...this.#steps, step]);
  }

  async #handle() {
    await this.waitFor();
    return this.#tab.evaluateHandle(`${this.#source}[0]`);
  }

  async #setChecked(isChecked) {
    if ((await this.evaluate((input) => input.checked)) !== isChecked) await this.click();
  }
}
