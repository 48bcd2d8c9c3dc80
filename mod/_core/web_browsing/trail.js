/**
 * The addresses that one window has shown. The browser has one history for a tab and all its frames,
 * so `history.back()` could move another window, or the app.
 */
export function createTrail() {
  return {
    addresses: [],
    position: -1,

    get current() {
      return this.addresses[this.position];
    },

    has(step) {
      return this.addresses[this.position + step] !== undefined;
    },

    add(address) {
      if (address === this.current) return;
      this.position += 1;
      this.addresses.splice(this.position, Infinity, address);
    },

    replace(address) {
      this.addresses[this.position] = address;
    },
  };
}
