# Sourced by the scripts that test a special build: moves into a throwaway copy of the package.
cd "$(dirname "${BASH_SOURCE[0]}")/.."
python=${PYTHON:-$PWD/.venv/bin/python}
headers=$("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))')
kernel_tests=(tests/engine tests/kinds/test_kinds.py tests/binding/test_agreement.py tests/batch/test_candidates.py)
if [ -n "${SUDOKU_RULES_CORPUS:-}" ]; then SUDOKU_RULES_CORPUS=$(realpath "$SUDOKU_RULES_CORPUS"); fi
export CI=true

copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cp -r pyproject.toml README.md docs sudoku_rules tests "$copy"
cp -r rulesets "$copy/sudoku_rules"
cd "$copy"
rm -f sudoku_rules/engine/kernel/*.so

build_kernel() {
    find sudoku_rules/engine/kernel -name '*.c' | xargs -n1 -P"$(nproc)" "$@" -fPIC -Wall -Wextra -Werror -I"$headers" -c
    "$@" -shared ./*.o -o sudoku_rules/engine/kernel/_kernel.so
}
