const load = () => import("/mod/_core/time_travel/api.js");

export default function installTimeTravel() {
  space.timeTravel = {
    list: async (options) => (await load()).list(options),
    diff: async (id, options) => (await load()).diff(id, options),
    undo: async (id, options) => (await load()).undo(id, options),
  };
}
