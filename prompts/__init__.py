"""Every sentence written for a model, and the bundled agents."""
