// Requests to the editor's routes.

/** A refusal, with a message for the user. */
export class Problem extends Error {
  stale = false;
  outside = false;
  unfit = false;
}

/** @typedef {Record<string, string | number>} Query */

/**
 * @param {string} route
 * @param {Query} query
 */
export function address(route, query) {
  return `/api/map${route}?${new URLSearchParams(Object.entries(query).map(([key, value]) => [key, String(value)]))}`;
}

/**
 * @param {string} route
 * @param {Query} query
 * @param {RequestInit} [init]
 * @returns {Promise<Response>}
 */
export async function call(route, query, init) {
  let response;
  try {
    response = await fetch(address(route, query), init);
  } catch {
    throw new Problem("The studio does not answer. All up to your last change is stored: start it again, and go on here");
  }
  if (response.ok) return response;
  const told = await response.json().catch(() => ({ message: `The studio answers ${response.status}; reload the page` }));
  throw Object.assign(new Problem(told.message), { stale: told.stale, outside: told.outside, unfit: told.unfit });
}

/**
 * @template T
 * @param {string} route
 * @param {Query} query
 * @param {string} [method]
 * @param {object} [body]
 * @returns {Promise<T>}
 */
export async function ask(route, query, method = "GET", body) {
  return (await call(route, query, { method, body: body && JSON.stringify(body) })).json();
}

/**
 * Reads a header that holds two numbers.
 * @param {Response} response
 * @param {string} header
 */
export function pair(response, header) {
  const [x, z] = (response.headers.get(header) ?? "0 0").split(" ").map(Number);
  return { x, z };
}

/**
 * Has the server paint an area of squares.
 * @param {string} name
 * @param {import("./types.js").Area} area
 * @param {number} level
 * @returns {Promise<ImageData | null>} null if the area is not on the map
 */
export async function paint(name, area, level) {
  const response = await call("/picture", { name, ...area, level });
  const size = pair(response, "Hapi-Size");
  const pixels = new Uint8ClampedArray(await response.arrayBuffer());
  return pixels.length > 0 ? new ImageData(pixels, size.x, size.z) : null;
}

/** @param {string} base64 */
export function bytes(base64) {
  const text = atob(base64);
  const decoded = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) decoded[i] = text.charCodeAt(i);
  return decoded;
}

/**
 * Returns a function that runs a job some time after its latest call, and never two at once.
 * @param {number} delay in milliseconds
 * @param {() => Promise<void>} job
 * @returns {() => void}
 */
export function settled(delay, job) {
  let timer = 0;
  let running = false;
  let again = false;
  const run = async () => {
    again = running;
    if (running) return;
    running = true;
    try {
      await job();
    } finally {
      running = false;
      if (again) void run();
    }
  };
  return () => {
    clearTimeout(timer);
    timer = setTimeout(run, delay);
  };
}
