"""Match-Ups and Chaos Blacktop: rules, bots, the page and its static build."""
