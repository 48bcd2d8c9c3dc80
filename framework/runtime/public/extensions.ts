export const callJsExtensions = space.extensions.call;
