"""Last step: what pytmx loaded becomes terrain and art."""
