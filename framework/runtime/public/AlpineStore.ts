export const { createStore, getStore } = space.fw;
