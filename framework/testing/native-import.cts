// A test runner rewrites `import()` in the modules that it loads. This one is required, so it keeps Node's own.
module.exports = (url: string): Promise<unknown> => import(url);
