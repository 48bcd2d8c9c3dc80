import { onceEach } from "./once-each.js";

/** Runs a classic script of `vendor/`, and gives the global that it makes. */
function runLibrary(file, globalName) {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = `${space.app.base}mod/_core/skillset/vendor/${file}`;
    script.onload = () => resolve(globalThis[globalName]);
    script.onerror = () => {
      script.remove();
      reject(new Error(`${script.src} could not be fetched.`));
    };
    document.head.append(script);
  });
}

const loadLibrary = onceEach(runLibrary);

export const loadHtml2canvas = () => loadLibrary("html2canvas.min.js", "html2canvas");

// Not `import "jspdf"`: that bundles its optional packages, and fails the whole app where they are not installed.
export const loadJsPdf = () => loadLibrary("jspdf.umd.min.js", "jspdf");
