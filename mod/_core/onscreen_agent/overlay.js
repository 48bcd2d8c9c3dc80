import { preference } from "./preferences.js";

const wasOpen = preference("open", "sessionStorage");

/** A copy of the app in one of its own browser windows shares its storage, and must not show the same chat again. */
const isInOwnFrame = Boolean(globalThis.frameElement && parent.space?.onscreenAgent);
const startsOpen = wasOpen.get() === true && !isInOwnFrame;

export const overlay = space.fw.createStore("onscreenAgent", {
  isInOwnFrame,
  isOpen: startsOpen,
  /** The chat's code arrives when it is first opened, and then stays. */
  hasOpened: startsOpen,
  /** Set while a run waits for the person. */
  needsAnswer: false,

  toggle(isOpen = !this.isOpen) {
    this.isOpen = isOpen;
    this.hasOpened ||= isOpen;
    wasOpen.set(isOpen);
  },
});
