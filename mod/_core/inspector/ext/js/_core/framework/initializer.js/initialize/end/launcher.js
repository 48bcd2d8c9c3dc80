// Before any other module's hook, so that it is there when one of those breaks the page.
export const order = -1e6;

const STYLE = `
  button { position: fixed; inset: auto 6px 6px auto; z-index: 2147483646; width: 28px; height: 28px; padding: 0;
    font: 700 13px system-ui; color: #fff; background: #1f2422; border: 1px dashed #62d2bf; border-radius: 50%;
    opacity: 0.6; cursor: pointer; }
  button:is(:hover, :focus-visible) { opacity: 1; }
  @media print { button { display: none; } }`;

async function toggle() {
  (await import("/mod/_core/inspector/panel.js")).togglePanel();
}

export default function addLauncher() {
  const title = "Seamwork inspector (Alt+Shift+I)";
  const button = Object.assign(document.createElement("button"), { textContent: "S", title, ariaLabel: title });
  button.addEventListener("click", toggle);
  addEventListener("keydown", ({ altKey, shiftKey, code }) => altKey && shiftKey && code === "KeyI" && toggle());

  // Closed, and outside the body, so that an app's own selectors and tests never meet it.
  const host = document.createElement("seamwork-launcher");
  host
    .attachShadow({ mode: "closed" })
    .append(Object.assign(document.createElement("style"), { textContent: STYLE }), button);
  document.documentElement.append(host);
  if (sessionStorage.getItem("seamwork:inspector")) toggle();
}
