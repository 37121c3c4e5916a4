"""The third stage: which messages count, and the orders that they add up to."""
