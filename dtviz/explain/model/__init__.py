"""A model's documentation: a review put into words, one section to a module."""
