/** Has `load` run once for each first argument. After a failure, the next call tries again. */
export function onceEach(load) {
  const loads = new Map();
  return (key, ...more) => {
    if (!loads.has(key)) {
      const loading = load(key, ...more);
      loads.set(key, loading);
      loading.catch(() => loads.delete(key));
    }
    return loads.get(key);
  };
}
