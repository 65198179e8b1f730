"""A random forest diagnoses encrypted rows of the Wisconsin breast cancer data.

The data (Wolberg, Mangasarian, Street and Street, 1993; CC BY 4.0) comes with scikit-learn.
"""

import argparse
import time

from sklearn.datasets import load_breast_cancer
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import train_test_split

import tutti

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--rows", type=int, default=10, help="of the 143 that are held out")
count = parser.parse_args().rows

seen, unseen, taught, _ = train_test_split(*load_breast_cancer(return_X_y=True), random_state=0)
model = RandomForestClassifier(50, max_depth=6, random_state=0).fit(seen, taught)
program = tutti.compile(model, samples=seen)
print(program)

client, rows = tutti.Client(program.description()), unseen[:count]
server, request = tutti.Server(client.make_keys()), client.encrypt(rows)
began = time.perf_counter()
result = server.run(program, request)
seconds = (time.perf_counter() - began) / len(rows)
kept = (client.predict(result) == model.predict(rows)).sum()
print(f"{kept} of {len(rows)} rows have the clear model's class; {seconds:.2f} s for each")
