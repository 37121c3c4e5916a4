"""The screens of Chaos Blacktop, and the court that they share."""
