# Compiles the drivers with every warning, and checks their style.
javac -Xlint -Werror -d "$WORK" "$DRIVERS"/*.java
# Google's style reports only warnings, which do not change checkstyle's exit status.
checkstyle -c /google_checks.xml "$DRIVERS"/*.java | tee "$WORK/checkstyle"
if grep -q WARN "$WORK/checkstyle"; then
    exit 1
fi
