import pytest

from dtviz.examples import find_example
from dtviz.table.options import ReadOptions
from dtviz.table.read import read_table


@pytest.fixture
def save(tmp_path):
    def save(content, name="table.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def read(save):
    """Read text or bytes as a training table."""
    return lambda content, **options: read_table(save(content), ReadOptions(**options))


@pytest.fixture
def cells():
    """A table as {column: its cells}, with categories by name and None for a missing value."""

    def cell(attribute, value):
        if value != value:
            return None
        return (*attribute.values, "unseen")[int(value)] if attribute.categorical else value

    def cells(table):
        columns = zip(
            (*table.schema.attributes, table.schema.target), (*table.x, table.y), strict=True
        )
        return {item.name: [cell(item, value) for value in x.tolist()] for item, x in columns}

    return cells


@pytest.fixture
def column(read, cells):
    """How the given cells are read, as an attribute in a file with semicolons."""

    def column(texts, name="x", separator=";", **options):
        lines = [f"{text}{separator}{'ab'[row % 2]}\n" for row, text in enumerate(texts)]
        return cells(read(f"{name}{separator}class\n" + "".join(lines), **options)).get(name)

    return column


@pytest.fixture
def clothes():
    return find_example("abbigliamento.csv").read_text(encoding="utf-8")


@pytest.fixture
def clean_clothes(clothes):
    """What `cells` must give for any form of that table."""
    return {
        name: rest
        for name, *rest in zip(*(x.split(",") for x in clothes.splitlines()), strict=True)
    }


@pytest.fixture
def tennis():
    return read_table("tennis.csv").schema
