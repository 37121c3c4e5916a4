"""What every screen is built from: the page, forms, the store, jobs and widgets."""
