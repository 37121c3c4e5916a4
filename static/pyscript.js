import "{{patch.js}}";
import { hooks } from "{{pyscript/core.js}}";

// PyScript builds this hook with `Function`, which the security policy forbids. Our worker does not use it.
hooks.worker.onBeforeRunAsync.clear();
