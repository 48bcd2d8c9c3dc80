import { expect, test } from "vitest";
import { describe } from "../core/diagnostic.ts";
import { problemsOf } from "./checks/index.ts";
import { modelOf } from "./fixture.test.helper.js";

const modulesOf = (files) =>
  [...new Set([...modelOf(files).tree.files.keys()].map((path) => path.split("/")[3]))].sort();
const findingsOf = (files) => problemsOf(modelOf(files)).map(describe);

test.each(["", "# nothing yet", "use:\n# - router\nconfig:"])("the config %j gives the framework alone", (text) => {
  expect(modulesOf({ "seamwork.yaml": text })).toEqual(["framework"]);
});

test.each(["use: [router]", "\uFEFFuse:\r\n- _core/router\r\n", "---\nuse: ['/mod/_core/router/']"])(
  "the config %j brings in the router and what it needs",
  (text) => expect(modulesOf({ "seamwork.yaml": text })).toEqual(["framework", "router", "visual"]),
);

test.each([
  ["use: [a\n", /seamwork.yaml:\d is not valid/],
  ["config: {}\nuse: router", /seamwork.yaml:2 is not valid: "use" must be a list/],
  ["use:\n  - router\n  - 3", /seamwork.yaml:3 is not valid: "use\[1\]" must be text/],
  ["use:\u00A0[router]\nconfig: {}", /seamwork.yaml:1 .*no-break space/],
  ["```yaml\nuse: [router]\n```", /:1 .*Markdown fence/],
  ["services: [modle]", /"services\[0\]" is no service. Did you mean "model"/],
  ["origin: https://app.example.com/sub", /"origin" must be a scheme and a host with no path/],
  ["proxies: [nginx]", /"proxies\[0\]" must be an IP address or a range/],
  ["- router", /seamwork.yaml:1 is not valid: the file must be a map/],
  ["\ndisabled: []", /seamwork.yaml:2 .*Did you mean "disable"\?$/],
  ["disable: [framework]", /no page can start without the framework/],
])("the config %j is refused", (text, message) => {
  expect(() => modelOf({ "seamwork.yaml": text })).toThrow(message);
});

test("seamwork.yml is not passed over in silence", () => {
  expect(() => modelOf({ "seamwork.yml": "" })).toThrow("Rename it to seamwork.yaml");
});

test("a disabled module brings in nothing", () => {
  expect(modulesOf({ "seamwork.yaml": "disable: [acme/a]", "mod/acme/a/module.yaml": "needs: [router]" })).toEqual([
    "framework",
  ]);
});

test("a name that matches nothing, or a module.yaml that cannot be read, is a finding", () => {
  const findings = findingsOf({
    "seamwork.yaml": "disable: [acme/nots, visual]",
    "mod/acme/notes/module.yaml": "title: Own keys are fine\nneeds:\n  - ruoter\n  - visual",
    "mod/acme/other/module.yaml": "needs: 3",
    "mod/acme/other/x.js": "",
    "mod/acme/other/x.ts": "",
  });
  expect(findings).toEqual([
    "/mod/acme/other/x.js is hidden by /mod/acme/other/x.ts. Delete one of them.",
    'seamwork.yaml:1 disables "acme/nots", which is no module or file. Did you mean "acme/notes"?',
    '/mod/acme/notes/module.yaml:3 needs "ruoter", which is no module. Did you mean "router"?',
    '/mod/acme/notes/module.yaml:4 needs "visual", which seamwork.yaml disables.',
    '/mod/acme/other/module.yaml:1 brings in no modules: "needs" must be a list, such as [a, b].',
  ]);
});
