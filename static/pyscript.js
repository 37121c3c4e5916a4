import "{{patch.js}}";
import { hooks } from "{{pyscript/core.js}}";

// PyScript builds this hook with `Function`, which the security policy forbids. Our worker does not use it.
hooks.worker.onBeforeRunAsync.clear();

// A long text crosses as bytes (browser/listeners.py). Half a character has none, so a text with one crosses as it is.
globalThis.textOrBytes = (owner, getter, key, long) => {
  const text = owner[getter](key);
  return text?.length >= long && text.isWellFormed() ? new TextEncoder().encode(text) : text;
};
globalThis.storeText = (storage, key, text) =>
  storage.setItem(key, typeof text === "string" ? text : new TextDecoder("utf-8", { ignoreBOM: true }).decode(text));
