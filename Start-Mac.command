#!/bin/sh
# Finder opens this in Terminal. From there, the steps are the same as on Linux.
exec sh "$(dirname -- "$0")/Start-Linux.sh" "$@"
