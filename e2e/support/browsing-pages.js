// The pages that browsing.spec.js opens in its windows.
import { once } from "node:events";
import http from "node:http";

const html = (title, body) =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>${title}</title><body>${body}</body></html>`;

const READING = `
  <h1>Shop</h1>
  <p>Read <b>the</b>
    <a href="one.html">Docs</a> first.<br>Then [button 1] pay.</p>
  <ul><li>Fruit<ol start="3"><li><p>Pear</p><li hidden>SECRET<li>Plum</ol><li><a href="#top"><img alt="Home"></a></ul>
  <table><tr><th>Item<th>Note<th>Do<tr><td><p>Tea</p><td><td><button>Buy</button></table>
  <pre><i>a</i>\n  <i>b</i>\n</pre>
  <img alt="A teapot"><img alt="">
  <p hidden>SECRET</p><p aria-hidden="true">SECRET</p><script>"SECRET"</script><dialog>SECRET</dialog>
  <p style="visibility: hidden">SECRET <button>SECRET</button><span style="visibility: visible">Peeking</span></p>
  <details><summary>More</summary>SECRET</details>
  <label for="email">Email</label><input id="email" value="a@b">
  <label>Password <input type="password" value="SECRET"></label><input type="hidden" value="token">
  <label><input type="checkbox" checked> Gift</label>
  <label><input type="checkbox" hidden> Styled</label>
  <label>Size <select><option>S<option selected>M<option disabled>L</select></label>
  <span id="caption" hidden>Remarks</span><textarea aria-labelledby="caption" required>x\ny</textarea>
  <button aria-label="Close" disabled>×</button>
  <div role="switch" aria-checked="false">Dark</div>
  <div style="cursor: pointer"><span>Card</span></div>
  <div><template shadowrootmode="open"><h2><slot name="head"></slot></h2><slot name="foot">Fallback</slot><button class="deep">Deep</button></template>
    <i slot="head">Slotted</i><i slot="none">SECRET</i></div>
  <iframe title="Inner" src="one.html"></iframe>
  <iframe title="Foreign" sandbox srcdoc="SECRET"></iframe>`;

const ACTING = `
  <form action="two.html">
    <label>Email <input name="email" type="email" required maxlength="20"></label>
    <label>Day <input type="date"></label>
    <label>Size <select name="size"><option value="s">Small<option value="l">Large<option disabled>Huge</select></label>
    <label>Extras <select name="extra" multiple><option>Ice<option>Milk<option>Lime</select></label>
    <label><input name="gift" type="checkbox" hidden> Gift</label>
    <button name="via" value="save">Save</button>
  </form>
  <input aria-label="Chat" onkeydown="if (event.key === 'Enter') log.push('sent ' + this.value)">
  <input aria-label="Fixed" readonly>
  <div contenteditable aria-label="Story"><p>Once</p></div>
  <button id="probe">Probe</button>
  <fieldset disabled><button>Off</button></fieldset>
  <button onclick="this.outerHTML = '<button>Twin</button>'">Swap</button>
  <button onclick="setTimeout(() => document.querySelector('dialog').showModal(), 300)">Ask</button>
  <dialog><form method="dialog"><button>Fine</button></form></dialog>
  <div style="height: 50px; overflow: auto"><p style="height: 500px; margin: 0">Long</p></div>
  <iframe title="Inner" src="one.html"></iframe>
  <p style="margin-top: 3000px"><a href="one.html" target="_blank">Far</a></p>
  <script>
    const log = (window.log = []);
    for (const type of "pointerover pointerdown mousedown focus pointerup mouseup click".split(" ")) {
      probe.addEventListener(type, (event) => event instanceof UIEvent && log.push(type));
    }
    // As React does: a value that is set through the element is no change.
    const field = document.forms[0].email;
    const { get, set } = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value");
    let known = "";
    Object.defineProperty(field, "value", { get, set: (value) => set.call(field, (known = value)) });
    field.oninput = () => field.value === known || log.push("typed " + (known = field.value));
    document.forms[0].onchange = ({ target }) => log.push("changed " + target.name);
    document.querySelector("[contenteditable]").oninput = () => log.push("edited");
  </script>`;

export const PAGES = {
  "public/reading.html": html("Reading", READING),
  "public/acting.html": html("Acting", ACTING),
  "public/one.html": html("One", '<a href="two.html">Next</a>'),
  "public/two.html": html("Two", "<p>Second page</p>"),
  "public/long.html": html(
    "Long",
    Array.from({ length: 3000 }, (_, n) => `<p id="p${n}">Line number ${n}</p>`).join(""),
  ),
};

const ESCAPING = `<button onclick="
  try { top.location = '/taken'; } catch (error) { this.textContent = error.name; }">Escape</button>`;

/** A server on a port of its own, which makes it another origin. */
export async function startOtherOrigin() {
  const server = http.createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://localhost");
    if (pathname === "/never") return;
    if (pathname === "/redirect") return response.writeHead(302, { location: searchParams.get("to") }).end();
    const refusal = pathname === "/refuses" && { "x-frame-options": "deny" };
    response.writeHead(200, { "content-type": "text/html", ...refusal }).end(html("Other", ESCAPING));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    stop: () => server.close().closeAllConnections(),
  };
}
