import { Idiomorph } from "{{idiomorph.js}}";
import { hooks } from "{{pyscript/core.js}}";

globalThis.Idiomorph = Idiomorph;

// PyScript builds this hook with `Function`, which the security policy forbids. Our worker does not use it.
hooks.worker.onBeforeRunAsync.clear();
