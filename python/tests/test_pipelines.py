"""Pipelines on frames, whose encoders and imputers run on the client."""

import json
import pickle
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.cluster import KMeans
from sklearn.compose import ColumnTransformer, make_column_selector, make_column_transformer
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA, TruncatedSVD
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.frozen import FrozenEstimator
from sklearn.impute import KNNImputer, SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import (
    FunctionTransformer,
    MaxAbsScaler,
    MinMaxScaler,
    OneHotEncoder,
    OrdinalEncoder,
    RobustScaler,
    StandardScaler,
)
from sklearn.svm import SVC

import tutti
from tutti import InvalidError
from tutti._notes import read_notes

pytestmark = pytest.mark.filterwarnings("ignore:Found unknown categories")

NUMBERS, TEXTS = ["age", "income", "children"], ["city", "plan"]


def people(count, seed):
    random = np.random.default_rng(seed)
    cities = random.choice(["Brno", "Plzeň", "Praha", "Zlín"], count, p=[0.4, 0.2, 0.36, 0.04])
    return pd.DataFrame(
        {
            "age": random.uniform(20, 70, count),
            "city": cities,
            "income": random.uniform(2e4, 9e4, count),
            "plan": pd.Categorical(random.choice(["basic", "gold"], count)),
            "children": random.integers(0, 4, count),
            "name": [f"person {i}" for i in range(count)],
        }
    )


def with_gaps(frame):
    rows = np.arange(len(frame))
    return frame.assign(age=frame.age.mask(rows % 7 == 1), city=frame.city.mask(rows % 9 == 2))


SEEN, UNSEEN = people(200, 0), people(20, 1)
STRANGERS = UNSEEN.assign(city=["Cheb", *UNSEEN.city[1:]])
TARGET = SEEN.age / 20 - SEEN.income / 3e4 + (SEEN.city == "Brno") + SEEN.children / 4
LABELS = np.where(TARGET.median() < TARGET, "stays", "leaves")


def columns(texts, numbers="passthrough", **options):
    return ColumnTransformer([("texts", texts, TEXTS), ("numbers", numbers, NUMBERS)], **options)


def assert_as_model(model, seen, unseen, targets=TARGET):
    program = tutti.compile(model.fit(seen, targets), seen, bits=8)
    program.save("program", overwrite=True)
    assert_allclose(tutti.load("program")(unseen).ravel(), model.predict(unseen), atol=1e-8)
    return program


@pytest.mark.parametrize(
    ("encoder", "unseen"),
    [
        (OneHotEncoder(), UNSEEN),
        (OneHotEncoder(drop="first", sparse_output=False).set_output(transform="pandas"), UNSEEN),
        (OneHotEncoder(drop=["Praha", "gold"], handle_unknown="ignore"), STRANGERS),
        (OneHotEncoder(drop="if_binary", max_categories=3, handle_unknown="ignore"), STRANGERS),
        (OneHotEncoder(min_frequency=0.3, handle_unknown="infrequent_if_exist"), STRANGERS),
        (OneHotEncoder(min_frequency=0.3, drop="first"), UNSEEN),
        (OrdinalEncoder(), UNSEEN),
        (OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1), STRANGERS),
        (OrdinalEncoder(max_categories=3), UNSEEN),
    ],
)
def test_encoders(encoder, unseen):
    assert_as_model(make_pipeline(columns(encoder, StandardScaler()), Ridge()), SEEN, unseen)


@pytest.mark.parametrize(
    ("texts", "numbers"),
    [
        (OneHotEncoder(), SimpleImputer(strategy="median", add_indicator=True)),
        (
            make_pipeline(SimpleImputer(strategy="most_frequent"), OneHotEncoder()),
            make_pipeline(RobustScaler(), SimpleImputer(), PCA(2, whiten=True)),
        ),
        (
            make_pipeline(SimpleImputer(strategy="constant", add_indicator=True), OrdinalEncoder()),
            make_pipeline(SimpleImputer(strategy="constant", fill_value=-1), MinMaxScaler()),
        ),
        (make_pipeline(OrdinalEncoder(), SimpleImputer()), SimpleImputer()),
    ],
)
def test_imputers(texts, numbers):
    model = make_pipeline(columns(texts, numbers), Ridge())
    assert_as_model(model, with_gaps(SEEN), with_gaps(UNSEEN))


def test_tables_of_other_forms():
    numbers = make_pipeline(SimpleImputer(missing_values=0), Ridge())
    assert_as_model(numbers, SEEN[NUMBERS].to_numpy(), UNSEEN[NUMBERS].to_numpy())
    by_position = make_column_transformer(
        (OneHotEncoder(), [1, 3, 4]), ("passthrough", slice(0, 1))
    )
    assert_as_model(make_pipeline(by_position, Ridge()), SEEN.to_numpy(), UNSEEN.values.tolist())
    nullable = [with_gaps(x)[NUMBERS].convert_dtypes() for x in (SEEN, UNSEEN)]
    assert_as_model(make_pipeline(SimpleImputer(), Ridge()), *nullable)


@pytest.mark.parametrize(
    "steps",
    [
        [PCA(2), StandardScaler()],
        [MaxAbsScaler(), TruncatedSVD(2), "passthrough"],
        [FrozenEstimator(PLSRegression(2).fit(SEEN[NUMBERS], TARGET)), None],
        [StandardScaler(), LinearDiscriminantAnalysis()],
        [PCA(3), make_column_transformer((MinMaxScaler(), [2, 0]), (PCA(1), [0, 1]))],
        [GridSearchCV(PCA(), {"n_components": [1, 2]}, cv=2)],
    ],
)
def test_affine_steps_stay_on_the_server(steps):
    model = Pipeline([*((f"step{i}", step) for i, step in enumerate(steps)), ("last", Ridge())])
    program = assert_as_model(model, SEEN[NUMBERS], UNSEEN[NUMBERS], TARGET.round())
    assert program.reveals == ()


def test_a_model_may_end_with_a_transformer():
    model = make_pipeline(StandardScaler(), PCA(2)).fit(SEEN[NUMBERS])
    program = tutti.compile(model, SEEN[NUMBERS], bits=8)
    assert_allclose(program(UNSEEN[NUMBERS]), model.transform(UNSEEN[NUMBERS]), atol=1e-9)


def test_remainders_weights_and_searches():
    prepare = ColumnTransformer(
        [
            ("names", "drop", ["name"]),
            ("texts", OneHotEncoder(), make_column_selector("city|plan")),
            ("none", PCA(), []),
        ],
        remainder=StandardScaler(),
        transformer_weights={"texts": 0.5},
    )
    model = Pipeline(
        [("prepare", prepare), ("fit", GridSearchCV(Ridge(), {"alpha": [1, 9]}, cv=2))]
    )
    assert_as_model(
        GridSearchCV(model, {"prepare__remainder__with_std": [False, True]}), SEEN, UNSEEN
    )


@pytest.fixture(scope="module")
def churn():
    numbers = make_pipeline(SimpleImputer(), StandardScaler())
    model = make_pipeline(columns(OneHotEncoder(), numbers), LogisticRegression()).fit(SEEN, LABELS)
    return model, tutti.compile(model, SEEN.query("city != 'Zlín'"), batch=100)


def test_a_client_with_only_a_file_prepares_the_rows(churn, pair):
    model, program = churn
    program.description().save("description")
    client, server = pair(tutti.load("description"))
    # No sample had that city, or a missing age. The model drops the name, and knows no target.
    rows = SEEN[:20].assign(city="Zlín", age=[None, *SEEN.age[1:20]], target=1).drop(columns="name")
    results = server.run(program, client.encrypt(rows[rows.columns[::-1]]))
    assert_allclose(client.predict_proba(results), model.predict_proba(rows), atol=0.01)
    assert program.classes == ("leaves", "stays")


def test_the_description_shows_only_the_steps_that_it_names(churn):
    model, program = churn
    description = pickle.loads(pickle.dumps(program.description()))
    assert description.reveals == (
        "columntransformer (ColumnTransformer)",
        "columntransformer__texts (OneHotEncoder)",
        "columntransformer__numbers__simpleimputer (SimpleImputer)",
    )
    description.save("description")
    content = Path("description").read_bytes()
    imputer, scaler = model[0].named_transformers_["numbers"]
    assert b'"prepares":true' in content and repr(imputer.statistics_[0].item()).encode() in content
    for secret in (*scaler.scale_, *(1 / scaler.scale_), *model[1].coef_[0], *model[1].intercept_):
        assert secret.tobytes() not in content and repr(secret.item())[:9].encode() not in content


def test_what_precedes_an_imputer_is_revealed():
    model = make_pipeline(MinMaxScaler(), SimpleImputer(), StandardScaler(), Ridge())
    program = assert_as_model(model, with_gaps(SEEN)[NUMBERS], with_gaps(UNSEEN)[NUMBERS])
    assert program.reveals == ("minmaxscaler (MinMaxScaler)", "simpleimputer (SimpleImputer)")


def test_the_command_picks_columns_but_prepares_none(command, churn, capfd):
    model = make_pipeline(make_column_transformer((StandardScaler(), ["income", "age"])), Ridge())
    client = tutti.Client(assert_as_model(model, SEEN, UNSEEN))
    client.save_secret("secret")
    UNSEEN.to_csv("rows.csv", index=False)
    command("encrypt --secret secret --program program --rows rows.csv -o rows.batch")
    assert_allclose(client.decrypt(tutti.load("rows.batch")), UNSEEN[["income", "age"]], rtol=0.01)
    churn[1].save("churn")
    tutti.Client(churn[1]).save_secret("other")
    with pytest.raises(subprocess.CalledProcessError):
        command("encrypt --secret other --program churn rows.csv -o other.batch")
    assert "Python" in capfd.readouterr().err


def test_a_bad_table_is_refused_in_the_users_words(churn):
    client = tutti.Client(churn[1].description())
    for rows, cause in (
        (UNSEEN.drop(columns="plan"), "missing column 'plan'"),
        (STRANGERS, "column 'city' has 'Cheb' in row 0, which is an unknown category.*'Brno'"),
        (STRANGERS.iloc[0], "column 'city' has 'Cheb', which"),
        (with_gaps(UNSEEN), "column 'city' has NaN in row 2, and no imputer"),
        (UNSEEN.assign(age="old"), "column 'age' has 'old' in row 0, which is no number"),
        (UNSEEN.assign(income=np.inf), "column 'income' has inf in row 0"),
        (UNSEEN[:0], "the table is empty"),
        (UNSEEN.to_numpy()[:, :5], "takes 6 columns, not 5"),
        (UNSEEN.iloc[0].to_dict(), "a dict is no row or table"),
        (UNSEEN.to_dict("list"), "a dict is no row or table"),
        (UNSEEN.to_dict("records"), "a dict is no row or table"),
    ):
        with pytest.raises(InvalidError, match=cause):
            client.encrypt(rows)


def test_an_unknown_category_warns_where_the_encoder_would():
    model = make_pipeline(columns(OneHotEncoder(handle_unknown="warn")), Ridge()).fit(SEEN, TARGET)
    with pytest.warns(UserWarning, match="column 'city' has an unknown category"):
        tutti.compile(model, SEEN, bits=8)(STRANGERS)


def test_all_that_cannot_be_compiled_is_named_at_once():
    numbers = make_pipeline(KNNImputer(), FunctionTransformer(np.log1p), MinMaxScaler(clip=True))
    model = make_pipeline(columns(OneHotEncoder(), numbers), KMeans(2), KNeighborsClassifier(2))
    with pytest.raises(TypeError) as caught:
        tutti.compile(model.fit(SEEN, LABELS), SEEN)
    for cause in (
        "columntransformer__numbers__knnimputer (KNNImputer)",
        "(FunctionTransformer) with a function",
        "(MinMaxScaler) with clip=True",
        "(KMeans) as a transformer",
        "(KNeighborsClassifier) cannot be compiled",
    ):
        assert cause in str(caught.value)
    with pytest.raises(TypeError, match="SVC with kernel='precomputed'"):
        tutti.compile(SVC(kernel="precomputed").fit(np.eye(2), [0, 1]), np.eye(2))
    search = GridSearchCV(Ridge(), {"alpha": [1]}, refit=False).fit(SEEN[NUMBERS], TARGET)
    with pytest.raises(InvalidError, match="refit=True"):
        tutti.compile(search, SEEN[NUMBERS], bits=8)


def places_in(data, path=()):
    yield path
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield from places_in(data[key], (*path, key))


def test_notes_with_any_wrong_value_are_refused_or_harmless(churn):
    """A file's checksum is no signature, so its notes may be anything."""
    notes, width = churn[1]._notes.to_text(), len(churn[1].input_ranges[0])
    refused = 0
    for *path, last in filter(None, places_in(json.loads(notes))):
        for wrong in (None, -1, 2**31 - 1, 10**400, 0.5, "x", [], [[]], {}, {"float": "nan"}):
            part = data = json.loads(notes)
            for key in path:
                part = part[key]
            part[last] = wrong
            try:
                read = read_notes(json.dumps(data), width, 1)
                tutti._inputs.read_inputs([UNSEEN[:2]], read, [width], False)
                read.decision and read.decision.predict(np.zeros((1, 1)))
            except tutti.Error:
                refused += 1
    assert refused > 500
    deep = '{"kind":"chain","source":"","steps":[' * 100 + "]}" * 100
    for text, cause in (
        (notes[:-9], "notes cannot be read"),
        (notes.replace('"python":1', '"python":2'), "upgrade tutti"),
        (notes.replace('"encode"', '"eval"'), "'eval', which this version"),
        ('{"python":1,"arguments":' + "[" * 10**5, "recursion"),
        (f'{{"python":1,"arguments":[],"preparation":{{"width":1,"step":{deep}}}}}', "64 deep"),
    ):
        with pytest.raises(tutti.FileError, match=cause):
            read_notes(text, width, 1)
    assert read_notes("a C program's own notes", width, 1) is None
