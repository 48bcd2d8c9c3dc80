import { mayHoldAnothersData } from "/mod/_core/account/browser-data.js";
import { account, checkLogin, watchLogin } from "/mod/_core/account/login.js";

// First, so that nothing shows or sends what the last person at this browser has left.
export const order = -10_000;

const RETRY_DELAYS_MS = [200, 1000, 3000];

export default async function installAccount() {
  watchLogin();
  const mustWait = mayHoldAnothersData();
  const identified = identify();
  if (mustWait) await identified;
}

async function identify() {
  await checkLogin();
  for (const delay of RETRY_DELAYS_MS) {
    if (account.me) return;
    await new Promise((resolve) => setTimeout(resolve, delay));
    await checkLogin();
  }
  const message = "could not learn who is logged in, so what this browser has kept may be someone else's.";
  if (!account.me) space.report({ severity: "warning", file: "/mod/_core/account/login.js", message });
}
