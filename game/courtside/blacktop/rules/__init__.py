"""The rules of Chaos Blacktop, as pure functions over frozen values."""
