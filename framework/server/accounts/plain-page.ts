// The frame of the pages for those who are not let in. They have no script, and nothing of the app.
import { createHash } from "node:crypto";
import { html, raw } from "hono/html";

const STYLE = `
:root { color-scheme: light dark; --canvas: #f7f5f0; --surface: #fff; --line: #8a8476; --text: #1f2422;
  --accent: #0b6b5f; --on-accent: #fff; --danger: #b3261e; }
@media (prefers-color-scheme: dark) { :root { --canvas: #141817; --surface: #1d2321; --line: #75807c; --text: #eef1ee;
  --accent: #62d2bf; --on-accent: #06231e; --danger: #ff9d94; } }
* { box-sizing: border-box; }
body { display: grid; place-items: center; min-height: 100dvh; margin: 0; padding: 16px; background: var(--canvas);
  color: var(--text); font: 1rem/1.5 system-ui, sans-serif; }
main { width: 100%; max-width: 24rem; padding: 28px; border-radius: 14px; background: var(--surface);
  box-shadow: 0 12px 32px #0002; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.5rem; }
label { display: block; margin: 16px 0 4px; font-weight: 600; }
input, button { width: 100%; min-height: 44px; padding: 0 12px; border: 1px solid var(--line); border-radius: 8px;
  background: none; color: inherit; font: inherit; }
button { font-weight: 600; cursor: pointer; }
.primary { margin-top: 24px; border: 0; background: var(--accent); color: var(--on-accent); }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
[role="alert"] { margin-bottom: 0; color: var(--danger); }
`;

const STYLE_HASH = createHash("sha256").update(STYLE).digest("base64");
const POLICY = `default-src 'none'; style-src 'sha256-${STYLE_HASH}'; img-src data:; form-action 'self'; frame-ancestors 'none'; base-uri 'none'`;

export async function plainPage(
  title: string,
  content: ReturnType<typeof html>,
  { status, headers }: { status: number; headers?: Record<string, string> },
): Promise<Response> {
  const page = await html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="data:,">
<style>${raw(STYLE)}</style>
</head>
<body>
<main>
<h1>${title}</h1>${content}
</main>
</body>
</html>
`;
  const own = {
    "content-type": "text/html; charset=utf-8",
    "content-security-policy": POLICY,
    // A page that runs someone's modules must not be able to open this one, and read what is typed.
    "cross-origin-opener-policy": "same-origin",
    "cache-control": "private, no-store",
  };
  return new Response(String(page), { status, headers: { ...headers, ...own } });
}
