import { Idiomorph } from "{{idiomorph.js}}";
import { hooks } from "{{pyscript/core.js}}";

globalThis.Idiomorph = Idiomorph;

// Skip what has not changed. It is asked for every node, which is too often to cross into Python. A field's
// value is not part of its markup, so fields are always visited.
const FIELDS = "input, select, textarea";
Idiomorph.defaults.callbacks.beforeNodeMorphed = (shown, next) =>
  !(next instanceof Node && shown.isEqualNode(next)) || shown.matches?.(FIELDS) || !!shown.querySelector?.(FIELDS);

// PyScript builds this hook with `Function`, which the security policy forbids. Our worker does not use it.
hooks.worker.onBeforeRunAsync.clear();
