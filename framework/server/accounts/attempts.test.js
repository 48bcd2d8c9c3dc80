import { afterEach, expect, test, vi } from "vitest";
import { Attempts } from "./attempts.ts";

const right = async () => true;
const wrong = async () => false;
const TOO_MANY = "Too many wrong passwords";

afterEach(() => vi.useRealTimers());

test("guesses keep out their sender, and only until the minute ends", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const attempts = new Attempts();
  for (let count = 0; count < 10; count++) await attempts.logIn("owner", "stranger", wrong);
  vi.advanceTimersByTime(59_000);
  await expect(attempts.logIn("owner", "stranger", right)).rejects.toThrow(TOO_MANY);
  expect(await attempts.logIn("owner", "home", right)).toBe(true);
  vi.advanceTimersByTime(1000);
  expect(await attempts.logIn("owner", "stranger", right)).toBe(true);
});

test("guesses from many addresses are limited, but not for the owner's usual one", async () => {
  const attempts = new Attempts();
  await attempts.logIn("owner", "home", right);
  for (let count = 0; count < 30; count++) await attempts.logIn("owner", `stranger ${count}`, wrong);
  await expect(attempts.logIn("owner", "one more", wrong)).rejects.toThrow(TOO_MANY);
  expect(await attempts.logIn("owner", "home", right)).toBe(true);
  expect(await attempts.confirm("session", "owner", right)).toBe(true);
});

test("guesses at many names, and at the password for a change, are limited", async () => {
  const attempts = new Attempts();
  for (let count = 0; count < 30; count++) await attempts.logIn(`name ${count}`, "stranger", wrong);
  await expect(attempts.logIn("one more", "stranger", wrong)).rejects.toThrow(TOO_MANY);
  for (let count = 0; count < 10; count++) await attempts.confirm("session", "owner", wrong);
  await expect(attempts.confirm("session", "owner", right)).rejects.toThrow(TOO_MANY);
});

test("a flood is hashed two at a time, is refused past a bound, and lets another address go first", async () => {
  const attempts = new Attempts();
  const order = [];
  let running = 0;
  let most = 0;
  const hashFor = (client) =>
    attempts.inTurn(client, async () => {
      order.push(client);
      most = Math.max(most, ++running);
      await new Promise(setImmediate);
      running--;
    });
  const outcomes = await Promise.allSettled([...Array(150).fill("flood"), "other"].map(hashFor));
  expect(outcomes.filter(({ status }) => status === "rejected")).toHaveLength(50);
  expect([most, order.indexOf("other")]).toEqual([2, 2]);
});
