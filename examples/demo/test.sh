#!/bin/sh
# An ordinary test script. It knows nothing of Flakegate.
set -e
echo 'Starting the shop'
: >shop.log
SHOP_DATA=$(mktemp -d)
export SHOP_DATA
trap 'echo "Stopping the shop"; rm -r "$SHOP_DATA"' EXIT
node --test --test-reporter=dot
