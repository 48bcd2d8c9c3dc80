const start = [0, 1, 2].map(() => (call) => {
  call.args[0] += 1;
});
const end = [0, 1, 2].map(() => (call) => {
  call.result += 1;
});

export async function bare(n) {
  return n + 1;
}

export async function hooked(...args) {
  const call = { args, result: undefined };
  for (const hook of start) hook(call);
  call.result = await bare(...call.args);
  for (const hook of end) hook(call);
  return call.result;
}
