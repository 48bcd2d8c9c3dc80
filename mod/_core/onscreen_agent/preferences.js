/** A value that a web storage keeps for this app. Where the browser refuses storage, it lasts as long as the page. */
export function preference(name, storageName = "localStorage") {
  const key = `seamwork:agent:${name}:${space.app.base}`;
  let unsaved;
  return {
    get() {
      try {
        return unsaved ?? JSON.parse(globalThis[storageName].getItem(key)) ?? undefined;
      } catch {
        return undefined;
      }
    },

    set(value) {
      try {
        globalThis[storageName].setItem(key, JSON.stringify(value));
        unsaved = undefined;
      } catch (error) {
        unsaved = value;
        const message = `cannot save its ${name}, which a reload will lose (${error.message}).`;
        space.report({ severity: "warning", file: "/mod/_core/onscreen_agent/preferences.js", message });
      }
    },
  };
}
