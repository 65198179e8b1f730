"""Scores a table of customers, whom the server never sees, with a scikit-learn pipeline.

    pip install scikit-learn pandas
    python examples/score_table.py [ROWS]

The customers are made up. The two parties exchange only files.
"""

import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import tutti


def customers(count: int, seed: int) -> tuple[Any, Any]:
    """A table in which some ages are missing, and whether each customer leaves."""
    random = np.random.default_rng(seed)
    age, income = random.uniform(18, 80, count), random.lognormal(10.5, 0.4, count)
    plan = random.choice(["basic", "family", "gold"], count)
    restlessness = (45 - age) / 10 + (plan == "basic") - income / 4e4 + random.normal(0, 1, count)
    age[random.random(count) < 0.05] = np.nan
    table = pd.DataFrame({"age": age, "income": income, "plan": plan})
    return table, np.where(restlessness > 0, "leaves", "stays")


def train(table: Any, labels: Any) -> Any:
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["age", "income"]),
        (OneHotEncoder(), ["plan"]),
    )
    return make_pipeline(columns, LogisticRegression()).fit(table, labels)


def score(program: tutti.Program, table: Any, folder: Path) -> Any:
    """The label of each row. Those that are too unlike the samples are masked."""
    program.description().save(folder / "description")

    client = tutti.Client(tutti.load(folder / "description"))
    client.make_keys().save(folder / "keys")
    client.encrypt(table).save(folder / "rows")

    tutti.Server(tutti.load(folder / "keys")).run_file(program, folder / "rows", folder / "results")

    try:
        return np.ma.array(client.predict(tutti.load(folder / "results")))
    except tutti.RefusedRowsError as error:
        return error.results


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
    seen, taught = customers(2000, seed=0)
    model = train(seen, taught)
    program = tutti.compile(model, samples=seen, batch=count)
    print(program)
    print("The description reveals", ", ".join(program.reveals))
    print(program.evaluate(*customers(count, seed=1)))

    table, _ = customers(count, seed=2)
    with tempfile.TemporaryDirectory() as folder:
        labels = score(program, table, Path(folder))
    print(f"{labels.count()} of {count} new customers are scored")
    print(f"{np.mean(labels == model.predict(table)):.1%} have the clear model's class")


if __name__ == "__main__":
    main()
