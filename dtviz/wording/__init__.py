"""Words and number formats, by language."""
