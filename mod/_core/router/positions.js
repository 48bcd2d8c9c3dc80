// Scroll positions, by the depth of their history entry. Where the browser refuses storage, a reload starts at the top.
const STORAGE_KEY = `seamwork:scroll:${location.pathname}`;

export function loadPositions() {
  try {
    return new Map(JSON.parse(sessionStorage.getItem(STORAGE_KEY)));
  } catch {
    return new Map();
  }
}

export function savePositions(positions) {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify([...positions]));
  } catch {
    // The page is going, and there is nobody to tell.
  }
}
