#!/bin/sh
# Double-click to start Plainfit with a room that phones can join.
exec sh "$(dirname "$0")/Start Plainfit (Mac).command" --room "$@"
