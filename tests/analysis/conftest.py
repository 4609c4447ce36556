import numpy as np
import pandas as pd
import pytest

import dtviz


@pytest.fixture
def customers():
    """A seeded table with a class, three classes and a number to predict, gaps and categories."""
    random, rows = np.random.default_rng(0), 240
    age, income = random.integers(18, 80, rows), random.normal(30, 8, rows).round(1)
    region = random.choice(["north", "south", "west"], rows)
    risk = (age - 50) / 12 + (region == "south") + random.normal(0, 1, rows)
    return pd.DataFrame(
        {
            "age": age,
            "income": np.where(random.random(rows) < 0.1, np.nan, income),
            "region": region,
            "bad": np.where(risk > 1, "yes", "no"),
            "grade": pd.cut(risk, [-99, -0.7, 1, 99], labels=["a", "b", "c"]).astype(str),
            "loss": (risk * 10 + income).round(2),
            "w": random.integers(1, 4, rows),
        }
    )


@pytest.fixture
def fit(customers):
    def fitted(target, table=customers, **options):
        kept = ["age", "income", "region", target, *["w"] * ("w" in options.values())]
        return dtviz.fit(table[kept], target, **options)

    return fitted
