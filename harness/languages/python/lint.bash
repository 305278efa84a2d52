# Lints the drivers, and checks their types.
flake8 "$DRIVERS"/*.py
mypy --strict --cache-dir "$WORK/mypy" "$DRIVERS"/*.py
