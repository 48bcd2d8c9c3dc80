import dgram from "node:dgram";
import { once } from "node:events";
import path from "node:path";
import { expect, test } from "@playwright/test";
import { createFolder } from "../support/folders.js";
import { redirectsTo, replies, startSite, startWebApp } from "../support/web.js";

const ORDER = `<title>Order</title>
<form action="/thanks">
  <label>Email <input name="email" type="email" autocomplete="email" required></label>
  <label>Size <select name="size"><option>M<option>L</select></label>
  <button>Save</button>
</form>
<div id="clear">Clear</div>
<button onclick="window.open('/thanks')">Window</button>
<a href="/file">File</a>
<script>
  clear.onclick = () => confirm("Sure?") && setTimeout(() => clear.after("Cleared"), 300);
  // None of this reaches the code that reads the page.
  window.getComputedStyle = window.WeakRef = JSON.stringify = undefined;
</script>`;

/** `site` is allowed, and `closed` is not. */
let app, site, closed;
const open = (url) => app.call("browsr_browser", { url });
const step = (action, input, signal) => app.call("browser_step", { action, ...input }, signal);
const list = (of = app) => of.call("browsr_browser", { action: "list" });
const idIn = (text) => /^Session: (\d+)/.exec(text)[1];

test.beforeAll(async () => {
  closed = await startSite();
  site = await startSite({
    "/order": ORDER,
    "/thanks": "<h1>Thanks</h1>",
    "/file": replies(200, "a,b", { "content-disposition": "attachment" }),
    "/cookie": (request, response) =>
      replies(200, `Cookie: ${request.headers.cookie ?? "none"}`, { "set-cookie": "seen=1" })(request, response),
  });
  app = await startWebApp({ allow: [site.host], max_sessions: 2 });
});

test.afterEach(async () => {
  for (const id of (await list()).match(/(?<=^- )\d+/gm) ?? []) await step("close", { session_id: id });
});

test.afterAll(() => {
  for (const each of [app, site, closed]) each?.stop();
});

test("an agent works a page by the refs of space.browser, and Chromium calls nobody of its own accord", async () => {
  expect((await open(`${site.url}/order`)).split("\n").slice(1)).toEqual([
    "Title: Order",
    `Address: ${site.url}/order`,
    "",
    '[input 1] Email = "" (email, required)',
    '[select 2] Size = "M" options: "M", "L"',
    "[button 3] Save",
    "[clickable 4] Clear",
    "[button 5] Window",
    "[link 6] File",
  ]);
  expect(await step("click", { ref: 4 })).toContain('The page asked "Sure?", and got Cancel.');
  await step("click", { ref: "[clickable 4]", confirm: true });
  expect(await step("wait_for", { text: "Cleared" })).toContain("Cleared");
  expect(await step("click", { ref: 5 })).toContain("# Thanks");
  expect(await step("back")).toContain("[button 5] Window");
  expect(await step("click", { ref: 6 })).toContain("is a download, and the browser takes none");
  expect(await step("dom", { ref: 6 })).toContain('<a href="/file">File</a>');
  expect(await step("scroll", { to: "bottom" })).toContain("Scrolled to 0 of 0");

  await expect(step("click", { ref: 3 })).rejects.toThrow("The form was not sent.\n[input 1] Email:");
  await expect(step("type", { ref: 1 })).rejects.toThrow('needs the argument "text"');
  await expect(step("fly")).rejects.toThrow("must be one of read, click");
  await step("type", { ref: 1, text: "a@example.org" });
  await step("select", { ref: 2, value: "L" });
  expect(await step("submit", { ref: 1 })).toContain("/thanks?email=a%40example.org&size=L\n\n# Thanks");
  expect(await step("back")).toContain("[input 7] Email");
  await expect(step("click", { ref: 3 })).rejects.toThrow("Ref 3 is stale");
  expect(await step("forward")).toContain("# Thanks");
  expect(await step("navigate", { url: `${site.url}/missing` }).catch(String)).toContain("answered 404");
  expect(app.namesAsked()).toEqual(["127.0.0.1"]);
});

test("nothing that a page does reaches an address that is not allowed", async () => {
  const udp = dgram.createSocket("udp4").unref();
  let packets = 0;
  await once(udp.on("message", () => packets++).bind(0, "127.0.0.1"), "listening");
  const udpHost = `127.0.0.1:${udp.address().port}`;
  const script = (code) => replies(200, code, { "content-type": "text/javascript" });
  const fetchClosed = `fetch("${closed.url}", { mode: "no-cors" }).catch(() => {})`;
  Object.assign(site.pages, {
    "/away": redirectsTo(closed.url),
    "/worker.js": script(`${fetchClosed}.then(() => postMessage("done"));`),
    "/service.js": script(`oninstall = (event) => event.waitUntil(${fetchClosed});`),
    "/busy": `<link rel="preconnect" href="${closed.url}"><a href="/away">Away</a>
      <img src="${closed.url}/a.png"><img src="/away"><iframe src="http://site.test:${closed.port}/"></iframe>
      <script type="module">
        const fired = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve));
        const turn = { urls: "turn:${closed.host}?transport=tcp", username: "a", credential: "b" };
        const peer = new RTCPeerConnection({ iceServers: [{ urls: "stun:${udpHost}" }, turn] });
        peer.createDataChannel("a");
        navigator.sendBeacon("${closed.url}");
        navigator.serviceWorker.register("/service.js");
        await Promise.allSettled([
          ${fetchClosed},
          fired(new WebSocket("ws://${closed.host}"), "close"),
          fired(new WebSocket("ws://${site.host}/socket"), "close"),
          fired(new Worker("/worker.js"), "message"),
          navigator.serviceWorker.ready,
          new WebTransport("https://${udpHost}").ready,
          new Promise((resolve) => {
            peer.onicegatheringstatechange = () => peer.iceGatheringState === "complete" && resolve();
            peer.setLocalDescription();
          }),
        ]);
        document.body.append("All tried");
      </script>`,
  });
  const refusal = `${closed.host} is refused`;
  expect(await open(`${site.url}/busy`)).toContain(`Note: ${refusal}`);
  await step("wait_for", { text: "All tried" });
  expect(site.requests).toContain("/socket");

  await expect(step("click", { ref: 1 })).rejects.toThrow(refusal);
  await expect(step("navigate", { url: closed.url })).rejects.toThrow(refusal);
  await expect(step("navigate", { url: `file://${app.folder}/seamwork.yaml` })).rejects.toThrow('not "file:" ones');
  await expect(open(closed.url)).rejects.toThrow(refusal);
  expect({ connections: closed.connections, packets }).toEqual({ connections: 0, packets: 0 });
  udp.close();
});

test("sessions keep their cookies apart, are capped, and end when their page stops answering", async () => {
  const first = idIn(await open(`${site.url}/cookie`));
  expect(await step("reload")).toContain("Cookie: seen=1");
  const second = await open(`${site.url}/cookie`);
  expect(second).toContain("Cookie: none");
  await expect(open(site.url)).rejects.toThrow("At most 2 sessions can be open");
  await expect(step("read")).rejects.toThrow('Give the argument "session_id"');

  const leaveAt = async (at, take) => {
    const leaving = new AbortController();
    site.pages[at] = () => leaving.abort();
    await expect(take(leaving.signal)).rejects.toThrow("aborted");
  };
  await leaveAt("/silent", (signal) => step("navigate", { session_id: first, url: `${site.url}/silent` }, signal));
  expect(await step("reload", { session_id: first })).toContain("Cookie: seen=1");

  site.pages["/stuck"] = '<script>navigator.sendBeacon("/started"); for (;;);</script>';
  await leaveAt("/started", (signal) => step("navigate", { session_id: first, url: `${site.url}/stuck` }, signal));
  await expect.poll(list).toBe(`The open sessions:\n- ${idIn(second)}: ${site.url}/cookie`);
  await expect(step("read", { session_id: first })).rejects.toThrow(`There is no session ${first}`);
  expect(await step("read")).toContain("Cookie: none");
});

test("an idle session ends with its connections, and a server without Chromium says how to get one", async () => {
  const [brief, bare] = await Promise.all([
    startWebApp({ allow: [site.host], idle_seconds: 0.5 }),
    startWebApp({ allow: [site.host] }, { env: { CHROMIUM: path.join(createFolder(), "chromium") } }),
  ]);
  try {
    let events;
    site.pages["/listening"] = '<script>new EventSource("/events")</script>';
    site.pages["/events"] = (_, response) => {
      events = response;
    };
    await brief.call("browsr_browser", { url: `${site.url}/listening` });
    await expect.poll(() => list(brief)).toBe("No session is open.");
    await expect.poll(() => events.closed).toBe(true);
    await expect(bare.call("browsr_browser", { url: site.url })).rejects.toThrow("apt-get install chromium");
    expect(await list(bare)).toBe("No session is open.");
  } finally {
    brief.stop();
    bare.stop();
  }
});
