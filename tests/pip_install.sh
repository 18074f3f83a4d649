#!/usr/bin/env bash
# Proves that pip installs the checkout, a git URL and a wheel, each into a new environment outside the checkout.
# usage: pip_install.sh [PYTHON]   That Python needs pandas and scikit-build-core, which the environments borrow.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
python=${1:-python3}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

install_into() {
    "$python" -m venv --system-site-packages "$1"
    "$1/bin/python" -m pip install --no-build-isolation --no-index "$2"
    "$1/bin/python" -c 'import drover, sys
assert drover.__file__.startswith(sys.prefix)
print(drover.analyze(drover.simulate("vicsek", {"run.steps": 100}).tracks))'
}

install_into checkout "$checkout"
"$python" -m pip wheel --no-build-isolation --no-index --no-deps --wheel-dir wheels "$checkout"
install_into wheel wheels/drover-*.whl
install_into git "git+file://$checkout"
echo "PASS: pip installs the checkout, a wheel and a git URL."
