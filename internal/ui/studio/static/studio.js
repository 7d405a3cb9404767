// The pages work without this script. It adds turning and shortcuts.

/**
 * Calls move with each step of a drag on element.
 * @param {HTMLElement} element
 * @param {(dx: number, dy: number) => void} move
 * @returns {void}
 */
function onDrag(element, move) {
  element.addEventListener("pointerdown", (event) => element.setPointerCapture(event.pointerId));
  element.addEventListener("pointermove", (event) => {
    if (element.hasPointerCapture(event.pointerId)) move(event.movementX, event.movementY);
  });
}

/**
 * Turns a model, by itself or by hand. The server draws each angle.
 * @param {HTMLElement} stage
 * @returns {void}
 */
function turntable(stage) {
  const image = /** @type {HTMLImageElement} */ (stage.querySelector("img"));
  const slider = /** @type {HTMLInputElement} */ (stage.querySelector("input"));
  const button = /** @type {HTMLButtonElement} */ (stage.querySelector("button"));
  const step = Number(slider.step);
  let angle = Number(slider.value);
  let spinning = false;

  /** @type {(on: boolean) => void} */
  const spin = (on) => {
    spinning = on;
    button.textContent = on ? "Pause" : "Spin";
  };
  /** @type {(degrees: number) => void} */
  const turnTo = (degrees) => {
    angle = ((degrees % 360) + 360) % 360;
    slider.value = String(Math.floor(angle / step) * step);
    const address = `${stage.dataset.picture}&angle=${slider.value}`;
    if (image.getAttribute("src") !== address) image.src = address;
  };

  spin(!matchMedia("(prefers-reduced-motion)").matches);
  button.addEventListener("click", () => spin(!spinning));
  slider.addEventListener("input", () => {
    spin(false);
    turnTo(Number(slider.value));
  });
  onDrag(image, (dx) => {
    spin(false);
    turnTo(angle - dx);
  });
  setInterval(() => {
    if (spinning && image.complete && !document.hidden) turnTo(angle + step);
  }, 150);
}

/**
 * Shows a large picture at its own size, and words in place of one that failed.
 * @param {HTMLImageElement} image
 * @returns {void}
 */
function settle(image) {
  const loaded = () => image.classList.toggle("large", image.naturalWidth > 384);
  const failed = () => image.replaceWith(image.closest(".defs") ? "?" : "unreadable");
  image.addEventListener("load", loaded);
  image.addEventListener("error", failed);
  if (image.complete && image.currentSrc) (image.naturalWidth ? loaded : failed)();
}

for (const image of document.querySelectorAll("img")) settle(image);
for (const element of document.querySelectorAll("div")) {
  if (element.matches(".turntable:has(img)")) turntable(element);
}
for (const form of document.forms) {
  form.addEventListener("submit", (event) => {
    if (form.dataset.confirm && !confirm(form.dataset.confirm)) event.preventDefault();
  });
}
addEventListener("keydown", (event) => {
  const search = /** @type {HTMLInputElement | null} */ (document.querySelector("[type=search]"));
  if (search && event.key === "/" && !document.activeElement?.matches("input, textarea")) {
    event.preventDefault();
    search.focus();
  }
});
