// What one device keeps. A browser that forbids storage forgets it on a reload.

const unsaved = new Map();

export function recall(key, otherwise = null) {
  try {
    return JSON.parse(localStorage.getItem(`floorbots.${key}`)) ?? unsaved.get(key) ?? otherwise;
  } catch {
    return unsaved.get(key) ?? otherwise;
  }
}

export function remember(key, value) {
  unsaved.set(key, value);
  try {
    localStorage.setItem(`floorbots.${key}`, JSON.stringify(value));
  } catch {
    // It is kept in `unsaved`.
  }
}
