/** @import {Field} from "./types.js" */
/** @import {Editor} from "./editor.js" */
import { element, find, rebuild } from "../dom.js";
import { onSubmit, part } from "./page.js";

/**
 * @param {HTMLElement} root
 * @returns {(HTMLInputElement | HTMLSelectElement)[]} its fields that stand for keys
 */
function keyFields(root) {
  return [...root.querySelectorAll("input"), ...root.querySelectorAll("select")].filter((field) => field.dataset.key);
}

/**
 * Of a key that is repeated, the game reads the last.
 * @param {Field[]} fields
 */
const byKey = (fields) => new Map(fields.map((field) => [field.key.toLowerCase(), field]));

/**
 * Shows a section's values in a form. What is being typed, or was refused, stays while the form is about the same thing.
 * @param {HTMLElement} root
 * @param {Field[]} fields
 * @param {string} about
 */
export function showFields(root, fields, about) {
  const values = byKey(fields);
  const isSame = root.dataset.about === about;
  root.dataset.about = about;
  for (const field of keyFields(root)) {
    const value = values.get(field.dataset.key?.toLowerCase() ?? "")?.value ?? "";
    if (!isSame) field.ariaInvalid = null;
    if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = Boolean(parseInt(value));
    else if (!isSame || (field !== document.activeElement && !field.ariaInvalid)) field.value = value;
  }
}

/**
 * Binds a form to one section of the .ota. The keys that it has no field for are listed below it.
 * @param {Editor} editor
 * @param {HTMLElement} root
 * @param {() => Field[]} fields
 * @param {() => number | null} schema
 */
function bind(editor, root, fields, schema) {
  const known = new Set(keyFields(root).map((field) => field.dataset.key?.toLowerCase()));
  editor.onState.push(() => {
    const unknown = [...byKey(fields())].filter(([key]) => !known.has(key)).map(([, field]) => field.key);
    rebuild(find(root, ".others", HTMLElement), String(unknown), () =>
      unknown.map((key) => {
        const input = element("input", "");
        input.dataset.key = key;
        input.title = "Empty it to remove the key";
        return element("label", "map-field", key, input);
      }),
    );
    showFields(root, fields(), String(schema()));
  });

  root.addEventListener("change", async ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !target.dataset.key) return;
    const value = target.type === "checkbox" ? String(Number(target.checked)) : target.value;
    const done = await editor.session.send({ set: { schema: schema(), key: target.dataset.key, value, remove: value === "" } });
    target.ariaInvalid = done ? null : "true";
  });
  const adding = find(root, "form", HTMLFormElement);
  onSubmit(adding, async (data) => {
    if (await editor.session.send({ set: { schema: schema(), key: data.get("key"), value: data.get("value") } })) adding.reset();
  });
}

/** @param {Editor} editor */
export function addSettings(editor) {
  bind(editor, part("header-settings"), () => editor.model.state.header, () => null);
  bind(editor, part("schema-settings"), () => editor.schema.fields, () => editor.schemaNumber);
}
