"""The page as pure Python: screens, their markup, and the effects they ask for."""
