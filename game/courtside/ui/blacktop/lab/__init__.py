"""The Blacktop lab: practice, odds, the scout's notebook and playbooks."""
