// The field's scene, kept in the browser so that it outlives the page and the studio.
// It lies in the page's entry of the history, which a reload and Back bring up, and of which a duplicated tab gets a copy.

const LATEST = "hapi-scene-1";

/**
 * @param {string} scene The text of its file.
 * @returns {boolean} Whether the browser had room for it.
 */
export function keepScene(scene) {
  try {
    // Under the address that asks for a new scene, the next one would take this entry's place.
    history.replaceState(scene, "", "/field");
    sessionStorage.setItem(LATEST, scene);
    localStorage.setItem(LATEST, scene);
    return true;
  } catch {
    return false;
  }
}

/** @returns {string | null} This page's scene; else, unless the address asks for a new one, this tab's latest or any tab's. */
export function keptScene() {
  if (typeof history.state === "string") return history.state;
  const query = new URLSearchParams(location.search);
  if (["map", "ground", "run"].some((key) => query.has(key))) return null;
  try {
    return sessionStorage.getItem(LATEST) ?? localStorage.getItem(LATEST);
  } catch {
    return null; // the browser allows no storage
  }
}
