// The one Chromium of this process, which runs while a session uses it.
import fs from "node:fs";
import { type Browser, chromium } from "playwright-core";
import { messageOf } from "../../../core/diagnostic.ts";
import { findChromium } from "./find-chromium.ts";

const INSTALL =
  'Install it with "sudo apt-get install chromium" or "npx playwright-core install --with-deps chromium", ' +
  "or name it in the environment variable CHROMIUM.";

/** Without it, Chromium goes round its proxy for loopback and link-local addresses. */
export const NO_BYPASS = "<-loopback>";

const FLAGS = [
  // What Chromium does of its own accord leads nowhere. Each session has a proxy in place of this one.
  "--proxy-server=http://nowhere.invalid",
  `--proxy-bypass-list=${NO_BYPASS}`,
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  // It would describe each form to Google, through the session's proxy. It never connects to port 1.
  "--autofill-server-url=https://nowhere.invalid:1/",
  // UDP would go round the proxy. The headless shell spells its flag with "force".
  "--disable-quic",
  "--webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
];

/** The server's keys stay out of a process that runs strangers' scripts. */
const PASSED_ON =
  /^(PATH|HOME|TMPDIR|TE?MP|TZ|LANG|LC_\w+|XDG_\w+|FONTCONFIG_\w+|LD_LIBRARY_PATH|SYSTEMROOT|\w*APPDATA)$/i;

let running: { browser: Promise<Browser>; users: number } | undefined;

export interface Lease {
  browser: Promise<Browser>;
  release(): Promise<void>;
}

export function leaseChromium(): Lease {
  running ??= { browser: launch(), users: 0 };
  const own = running;
  const forget = (): void => {
    if (running === own) running = undefined;
  };
  if (own.users++ === 0) own.browser.then((browser) => browser.on("disconnected", forget), forget);
  return {
    browser: own.browser,
    async release() {
      if (--own.users > 0) return;
      forget();
      await own.browser.then((browser) => browser.close()).catch(() => {});
    },
  };
}

async function launch(): Promise<Browser> {
  const executablePath = findChromium() ?? chromium.executablePath();
  if (!fs.existsSync(executablePath)) throw new Error(`The server has no Chromium. ${INSTALL}`);
  try {
    return await chromium.launch({
      executablePath,
      args: FLAGS,
      env: Object.fromEntries(Object.entries(process.env).filter(([name]) => PASSED_ON.test(name))),
      // Chromium does not start with its sandbox as root.
      chromiumSandbox: process.getuid?.() !== 0,
      // Signals are the server's to handle. Chromium ends when its pipe closes.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
  } catch (error) {
    const message = messageOf(error);
    const cause = /sandboxing failed|no usable sandbox/i.test(message)
      ? 'Its sandbox needs user namespaces, or else "sudo apt-get install chromium-sandbox".'
      : message.split("\n")[0];
    throw new Error(`Chromium did not start. ${cause}`, { cause: error });
  }
}
