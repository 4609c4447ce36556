"""One module per subcommand, each with a `command` that is a thin call of the Python API.

Imports stand inside the commands, so that `--help` and small jobs load only what they use.
"""
