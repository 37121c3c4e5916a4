"""The door Sandbox: the round board, with replays, the odds and playbooks behind it."""
