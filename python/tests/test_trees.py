"""Trees under encryption, against the libraries that fitted them."""

import lightgbm
import numpy as np
import pandas as pd
import pytest
import scipy.sparse
import xgboost
from sklearn import ensemble, tree
from sklearn.compose import make_column_transformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import tutti

rng = np.random.default_rng(0)
# Few distinct values, so that rows lie at thresholds, and on both sides of 0.
X = rng.integers(-4, 5, (300, 5)) * [0.1, 1, 1e-3, 1e6, 1 / 3]
GAPPED = np.where(rng.random(X.shape) < 0.15, np.nan, X)
AMOUNT = np.exp(X[:, 0] + X[:, 4] * (X[:, 1] > 0) + np.isnan(GAPPED[:, 2]) + (X[:, 3] == 0))
TWO, THREE = (AMOUNT > 2) * 1, np.digitize(AMOUNT, [1, 3])
FEW = {"n_estimators": 5, "max_depth": 4}
LIGHT = {**FEW, "verbose": -1, "n_jobs": 1, "min_child_samples": 5}
XGB = {**FEW, "n_jobs": 1}


def hard_rows(rows, count):
    """Features at the thresholds that a library may choose, and one float or double beside them."""
    rows = (rows[rng.integers(0, 300, count)] + rows[rng.integers(0, 300, count)]) / 2
    narrow, ends = rows.astype(np.float32), rng.choice([-np.inf, np.inf], rows.shape)
    nearby = [rows, narrow, np.nextafter(rows, ends), np.nextafter(narrow, ends.astype(np.float32))]
    nearby += [rows * 0 + x for x in (-0.0, 1e-36, -1e-36, 2e-35)]
    return np.choose(rng.choice(8, rows.shape, p=[0.22] * 4 + [0.03] * 4), nearby).astype(float)


MODELS = [
    (tree.DecisionTreeClassifier(), GAPPED, np.array(["a", "b", "c"])[THREE]),
    (tree.DecisionTreeRegressor(max_depth=5), X, np.c_[AMOUNT, -AMOUNT]),
    (tree.DecisionTreeRegressor(), X, np.ones(300)),
    (ensemble.RandomForestClassifier(9, max_depth=6), GAPPED, TWO),
    (ensemble.RandomForestRegressor(70, max_depth=2), X, AMOUNT),
    (ensemble.ExtraTreesClassifier(**FEW), X, THREE),
    (ensemble.GradientBoostingClassifier(**FEW), X, THREE),
    (ensemble.GradientBoostingRegressor(**FEW), X, AMOUNT),
    (ensemble.HistGradientBoostingClassifier(max_iter=5), GAPPED, TWO),
    (ensemble.HistGradientBoostingRegressor(max_iter=5, loss="poisson"), GAPPED, AMOUNT),
    (xgboost.XGBClassifier(**XGB), GAPPED, TWO),
    (xgboost.XGBClassifier(**XGB, missing=0), X, THREE),
    (xgboost.XGBClassifier(**XGB), X, np.c_[TWO, THREE > 0]),
    (xgboost.XGBRFClassifier(**XGB), X, THREE),
    (xgboost.XGBRegressor(**XGB, objective="count:poisson"), GAPPED, AMOUNT),
    (xgboost.XGBRegressor(**XGB, booster="dart", rate_drop=0.5), X, AMOUNT),
    (lightgbm.LGBMClassifier(**LIGHT), GAPPED, THREE),
    (lightgbm.LGBMClassifier(**LIGHT, zero_as_missing=True), GAPPED, TWO),
    (lightgbm.LGBMRegressor(**LIGHT, objective="gamma"), X, AMOUNT),
    (lightgbm.LGBMRegressor(**LIGHT, boosting_type="rf", colsample_bytree=0.6), X, AMOUNT),
]


@pytest.mark.filterwarnings("ignore:X does not have valid feature names")
@pytest.mark.parametrize(("model", "rows", "truths"), MODELS, ids=lambda x: type(x).__name__)
def test_a_model_keeps_its_answers(client, server, model, rows, truths):
    model.set_params(random_state=0).fit(rows, truths)
    tutti.compile(model, rows[:20], set=client.set).save("program")
    program = tutti.load("program", insecure=True)
    description, is_complete = program.description(), "Gradient" in type(model).__name__[:8]
    unseen = hard_rows(X if is_complete else GAPPED, 2000)
    results = server.run(program, client.encrypt(unseen[:12], program=description))
    assert np.array_equal(client.decrypt(results), program(unseen[:12]))
    if not hasattr(model, "classes_"):
        expected, found = model.predict(unseen), client.predict(results, program=description)
        assert np.allclose(program._decision.predict(program(unseen)), expected, 1e-5, 0)
        assert np.allclose(found, expected[:12], 1e-5, 0)
        return
    expected = model.predict_proba(unseen)
    assert np.allclose(program._decision.probabilities(program(unseen)), expected, 0, 1e-6)
    assert np.allclose(client.predict_proba(results, program=description), expected[:12], 0, 1e-6)
    is_same = client.predict(results, program=description) == model.predict(unseen[:12])
    assert (is_same.reshape(12, -1).all(1) | client.ties(results, program=description)).all()


@pytest.mark.parametrize("objective", ["binary", "multiclass"])
def test_a_bare_booster_gives_its_own_predictions(client, server, objective):
    truths, rows = TWO if objective == "binary" else THREE, hard_rows(GAPPED, 4)
    options = {"objective": objective, "num_class": 1 + 2 * (truths is THREE), "verbose": -1}
    light = lightgbm.train(options, lightgbm.Dataset(GAPPED, truths), 4)
    other = xgboost.XGBClassifier(**XGB).fit(GAPPED, truths).get_booster()
    for booster, expected in (light, light.predict(rows)), (other, other.inplace_predict(rows)):
        program = tutti.compile(booster, GAPPED, set=client.set)
        results = server.run(program, client.encrypt(rows, program=program))
        assert np.allclose(client.predict(results, program=program), expected, 0, 1e-6)


def test_early_stopping_keeps_the_best_rounds(client):
    model = xgboost.XGBRegressor(n_jobs=1, max_depth=2, early_stopping_rounds=3)
    model.fit(X, AMOUNT, eval_set=[(X, AMOUNT[::-1])], verbose=False)
    assert model.best_iteration + 1 < model.get_booster().num_boosted_rounds()
    assert np.allclose(tutti.compile(model, X, set=client.set)(X)[:, 0], model.predict(X), 1e-5)


def test_a_pipeline_takes_columns_by_name(client, server):
    table = pd.DataFrame({"net pay": GAPPED[:, 0], "town": np.array(["x", "y", "z"])[THREE]})
    encoder = make_column_transformer((OneHotEncoder(), ["town"]), remainder="passthrough")
    model = make_pipeline(encoder, ensemble.RandomForestClassifier(3, random_state=0))
    program = tutti.compile(model.fit(table, TWO), table, set=client.set)
    result = server.run(program, client.encrypt(table.iloc[7][::-1], program=program))
    assert client.predict(result, program=program) == model.predict(table)[7]
    assert program.evaluate(table[:5], TWO[:5], threads=1).agreement == 1


def test_lightgbm_keeps_names_with_spaces(client):
    table = pd.DataFrame(X, columns=["net pay", "b", "c", "d", "e"])
    model = lightgbm.LGBMRegressor(**LIGHT).fit(table, AMOUNT)
    program = tutti.compile(model, table, set=client.set)
    assert np.allclose(program(table.iloc[:, ::-1])[:, 0], model.predict(table))


@pytest.mark.parametrize("model", [lightgbm.LGBMRegressor(**LIGHT), xgboost.XGBRegressor(**XGB)])
def test_nullable_columns(client, model):
    table = pd.DataFrame(GAPPED, columns=list("abcde")).convert_dtypes()
    program = tutti.compile(model.fit(table, AMOUNT), table, set=client.set)
    assert np.allclose(program(table)[:, 0], model.predict(table), 1e-5)


def test_a_description_is_the_same_for_other_thresholds(client):
    for name, factor in ("first", 1), ("second", 1.37):
        model = ensemble.RandomForestClassifier(3, max_depth=3, random_state=0).fit(X * factor, TWO)
        tutti.compile(model, X, set=client.set).description().save(name)
    with open("first", "rb") as first, open("second", "rb") as second:
        assert first.read() == second.read()


def test_an_error_names_its_cause(client, server):
    boosted = ensemble.GradientBoostingRegressor(**FEW).fit(X, AMOUNT)
    program = tutti.compile(boosted, X, set=client.set)
    other = tutti.compile(tree.DecisionTreeRegressor(max_depth=1).fit(X, TWO), X, set=client.set)
    binned = ensemble.HistGradientBoostingRegressor(max_iter=2, categorical_features=[0])
    binned.fit(np.c_[THREE, X], AMOUNT)
    steps = np.arange(40.0)[:, None]
    deep = tree.DecisionTreeRegressor().fit(steps, 4 ** steps[:, 0] * 1e3)
    scaled = make_pipeline(StandardScaler(), tree.DecisionTreeRegressor()).fit(X, AMOUNT)
    ordered = pd.DataFrame({"k": pd.Categorical(10 * THREE, ordered=True)})
    coded = lightgbm.train({"verbose": -1}, lightgbm.Dataset(ordered, AMOUNT), 2)
    for act, cause in [
        (lambda: tutti.compile(scaled, X), "StandardScaler.*before trees"),
        (lambda: tutti.compile(coded, ordered), "categorical splits"),
        (lambda: server.run(program, client.encrypt(X[0], program=program)).bootstrap(), "forest"),
        (lambda: client.predict(client.encrypt([1]), program=program), "no model's results"),
        (lambda: client.encrypt(GAPPED, program=program.description()), "takes no missing values"),
        (lambda: client.encrypt(X[:, :4], program=program), "takes 5 columns, not 4"),
        (lambda: client.encrypt(np.tile(X, (4, 1)), program=program), "at most 1024"),
        (lambda: client.encrypt(scipy.sparse.csr_matrix(X), program=program), "sparse"),
        (lambda: server.run(program, client.encrypt(X[0], program=other)), "not encrypted for"),
        (lambda: tutti.compile(boosted, X, bits=8), "leave out bits"),
        (lambda: tutti.compile(binned, np.c_[THREE, X]), "categorical splits"),
        (lambda: tutti.compile(deep, steps), "deeper than 32"),
        (lambda: tutti.compile(xgboost.XGBRegressor(), X), "not fitted"),
    ]:
        with pytest.raises((tutti.Error, TypeError), match=cause):
            act()
