import csv

import pytest

import dtviz


@pytest.fixture(scope="session")
def tennis():
    return dtviz.fit("tennis.csv")


@pytest.fixture
def grow(tmp_path):
    """Fit a table given as columns, whose target is `y`."""

    def grown(columns, **options):
        path = tmp_path / "table.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([columns, *zip(*columns.values(), strict=True)])
        return dtviz.fit(path, "y", **options)

    return grown
