"""Page templates, stylesheets and the wording by language."""
