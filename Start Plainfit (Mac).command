#!/bin/sh
# Double-click to start Plainfit. Apple's own python3 is too old, so look for a newer one first.
cd "$(dirname "$0")" || exit
for python in python3.13 python3.14 python3.12 python3.11 python3; do
  "$python" -c "import sys; sys.exit(sys.hexversion < 0x30b0000)" 2>/dev/null && exec "$python" run.py "$@"
done
echo "Plainfit needs Python 3.11 or newer. Install it from python.org, and start again."
exit 1
