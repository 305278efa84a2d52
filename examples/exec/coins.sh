#!/bin/sh
# For --exec with --problem coins: reads lines such as [2,7].
while IFS='[,]' read -r _ x y; do
    turns=$((x < y / 4 ? x : y / 4))
    if [ $((turns % 2)) = 1 ]; then echo Alice; else echo Bob; fi
done
