#!/bin/sh
# Usage: pango.sh PYTHON STAMP
# PDFs need the system's Pango. Install it only where that takes no new rights. Without it this
# still succeeds: dtviz then writes the HTML and names the command for this system.

found() { "$1" -c 'import weasyprint' >/dev/null 2>&1; }

if ! found "$1"; then
    if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
        echo 'Pango is missing, and PDFs need it: installing it with apt-get.' >&2
        apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
            --no-install-recommends libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 >/dev/null
    elif command -v brew >/dev/null && [ -w "$(brew --prefix)/bin" ]; then
        echo 'Pango is missing, and PDFs need it: installing it with Homebrew.' >&2
        brew install --quiet pango
    fi
    found "$1" || exit 0
fi
touch "$2"
