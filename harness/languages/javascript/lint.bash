# Lints the drivers. Old versions of eslint refuse a file outside the current folder.
(cd "$WORK" && NODE_PATH=/usr/share/nodejs:/usr/lib/nodejs eslint --format unix drivers/*.js)
