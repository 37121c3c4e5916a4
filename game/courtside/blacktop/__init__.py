"""Chaos Blacktop: two teams of four give secret orders (rules B1 to B19)."""
