/** The benchmark's two functions on another library. `createPoint` gives `add(hook)` and `run(call)`. */
export function wrapWith(createPoint) {
  async function original(n) {
    return n + 1;
  }

  function wrap(hooksPerPoint) {
    const [start, end] = [createPoint(), createPoint()];
    for (let index = 0; index < hooksPerPoint; index++) {
      start.add((call) => {
        call.args[0] += 1;
      });
      end.add((call) => {
        call.result += 1;
      });
    }
    return async (...args) => {
      const call = { args, result: undefined };
      await start.run(call);
      call.result = await original(...call.args);
      await end.run(call);
      return call.result;
    };
  }
  return { bare: wrap(0), hooked: wrap(3) };
}
