"""What a view is written with. The builder is in `base`, so that the games can draw themselves too."""

from courtside.base.markup import Child, Handler, Html, Kept, call, collecting_handlers, el, escape, fragment

__all__ = ["Child", "Handler", "Html", "Kept", "call", "collecting_handlers", "el", "escape", "fragment"]
