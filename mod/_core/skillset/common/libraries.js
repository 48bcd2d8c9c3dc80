const loading = new Map();

/** Runs a classic script of `vendor/` once, and gives the global that it makes. After a failure, the next call tries again. */
function loadLibrary(file, globalName) {
  if (loading.has(file)) return loading.get(file);
  const library = new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = `${space.app.base}mod/_core/skillset/vendor/${file}`;
    script.onload = () => resolve(globalThis[globalName]);
    script.onerror = () => {
      loading.delete(file);
      script.remove();
      reject(new Error(`${script.src} could not be fetched.`));
    };
    document.head.append(script);
  });
  loading.set(file, library);
  return library;
}

export const loadHtml2canvas = () => loadLibrary("html2canvas.min.js", "html2canvas");

// Not `import "jspdf"`: that bundles its optional packages, and fails the whole app where they are not installed.
export const loadJsPdf = () => loadLibrary("jspdf.umd.min.js", "jspdf");
