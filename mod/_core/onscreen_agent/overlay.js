import { preference } from "./preferences.js";

const wasOpen = preference("open", "sessionStorage");

export const overlay = space.fw.createStore("onscreenAgent", {
  isOpen: wasOpen.get() === true,
  /** The chat's code arrives when it is first opened, and then stays. */
  hasOpened: wasOpen.get() === true,
  /** Set while a run waits for the person. */
  needsAnswer: false,

  toggle(isOpen = !this.isOpen) {
    this.isOpen = isOpen;
    this.hasOpened ||= isOpen;
    wasOpen.set(isOpen);
  },
});
