"""Bundled tables, which a bare name finds from any folder.

tennis.csv is the table of Mitchell, Machine Learning (1997), after Quinlan (1986).
"""

from pathlib import Path

from dtviz.errors import DtvizError, suggest


def find_example(name: str) -> Path:
    """The example of that name, for a name that is no file. ".csv" may be left out."""
    examples = {
        path.name: path
        for path in sorted(Path(__file__).parent.iterdir())
        if path.suffix in (".csv", ".toml")
    }
    if found := examples.get(name) or examples.get(f"{name}.csv"):
        return found
    hint = f" Nor is it a bundled example. {suggest(name, examples)}" * (Path(name).name == name)
    raise DtvizError(f'There is no file "{name}".{hint}')
