#!/bin/sh
# Double-click to start DroidForge on macOS. It runs on Linux too. Only Python 3.11 and later have tomllib.
for python in python3 python3.14 python3.13 python3.12 python3.11 \
  /Library/Frameworks/Python.framework/Versions/3.*/bin/python3 /opt/homebrew/bin/python3 /usr/local/bin/python3; do
  # Apple's own is too old, and running it offers to install the developer tools.
  [ "$(command -v "$python")" = /usr/bin/python3 ] && [ "$(uname)" = Darwin ] && continue
  "$python" -c "import tomllib" 2>/dev/null && exec "$python" "$(dirname "$0")/launcher.py" "$@"
done
echo "DroidForge needs Python 3.11 or later. Get it from https://www.python.org/downloads/ and start this file again."
exit 1
