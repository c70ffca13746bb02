"""One backend for each family of models. Only these modules know a provider's protocol."""
