/** @import {Field} from "./types.js" */
/** @import {Editor} from "./editor.js" */
import { element, find, rebuild } from "../dom.js";
import { onSubmit, part } from "./page.js";

/**
 * Binds a form to one section of the .ota. The keys that it has no field for are listed below it.
 * @param {Editor} editor
 * @param {HTMLElement} root
 * @param {() => Field[]} fields
 * @param {() => number | null} schema
 */
function bind(editor, root, fields, schema) {
  const others = find(root, ".others", HTMLElement);
  const inputs = () => [...root.querySelectorAll("input")].filter((input) => input.dataset.key);
  const known = new Set(inputs().map((input) => input.dataset.key?.toLowerCase()));

  /** @param {HTMLElement | null} typing is left alone */
  const show = (typing) => {
    // Of a key that is repeated, the game reads the last.
    const byKey = new Map(fields().map((field) => [field.key.toLowerCase(), field]));
    const unknown = [...byKey].filter(([key]) => !known.has(key)).map(([, field]) => field.key);
    rebuild(others, String(unknown), () =>
      unknown.map((key) => {
        const input = element("input", "");
        input.dataset.key = key;
        input.title = "Empty it to remove the key";
        return element("label", "map-field", key, input);
      }),
    );
    for (const input of inputs()) {
      const value = byKey.get(input.dataset.key?.toLowerCase() ?? "")?.value ?? "";
      if (input.type === "checkbox") input.checked = Boolean(parseInt(value));
      else if (input !== typing) input.value = value;
    }
  };
  editor.onState.push(() => show(document.activeElement instanceof HTMLElement ? document.activeElement : null));

  root.addEventListener("change", async ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !target.dataset.key) return;
    const value = target.type === "checkbox" ? String(Number(target.checked)) : target.value;
    if (!(await editor.session.send({ set: { schema: schema(), key: target.dataset.key, value, remove: value === "" } }))) show(null);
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
