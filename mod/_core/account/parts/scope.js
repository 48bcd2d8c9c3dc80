import * as api from "../api.js";

/**
 * The scope of something that shows what `load(api)` gives as `data`, and loads it again after each change.
 * `act` runs a change, and keeps a failure that its dialog has not shown.
 */
export function loading(load) {
  let latest;
  let refresh;
  return {
    api,
    data: undefined,
    failure: "",

    init() {
      refresh = () => this.refresh();
      addEventListener("space:accounts-changed", refresh);
      refresh();
    },

    destroy() {
      removeEventListener("space:accounts-changed", refresh);
    },

    async refresh() {
      const own = load(api);
      latest = own;
      const outcome = await own.then(
        (data) => ({ data, failure: "" }),
        (error) => ({ failure: error.message }),
      );
      if (own === latest) Object.assign(this, outcome);
    },

    async act(change) {
      try {
        return await change;
      } catch (error) {
        if (error.code !== "cancelled" && !error.wasShown) this.failure = error.message;
      }
    },
  };
}

Alpine.data("accountData", loading);
