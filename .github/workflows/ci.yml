name: CI
on: [push, pull_request]

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    container: debian:12 # the scripts install its packages, and formatting follows its clang-format
    steps:
      - name: Install git, without which the checkout has no history
        run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the install and wheel steps clone the checkout
      - name: Own the checkout, or git refuses it
        run: chown -R "$(id -u)" .
      - run: .ci/run
