let loading;

/** Loads the library once. After a failure, the next call tries again. */
export function loadHtml2canvas() {
  loading ??= new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = `${space.app.base}mod/_core/skillset/vendor/html2canvas.min.js`;
    script.onload = () => resolve(globalThis.html2canvas);
    script.onerror = () => {
      loading = undefined;
      script.remove();
      reject(new Error(`${script.src} could not be fetched, so no screenshot was taken.`));
    };
    document.head.append(script);
  });
  return loading;
}
