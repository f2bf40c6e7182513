#!/bin/sh
# Starts Blackjack from a file manager. It runs `uv run start.py`, and first offers to fetch uv.

cd -- "$(dirname -- "$0")" || exit 1

# A file manager may give it no window, and then nothing could show an error or stop the site.
if [ ! -t 0 ] && [ ! -t 1 ] && [ $# = 0 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
  for terminal in "x-terminal-emulator -e" "ptyxis --" "gnome-terminal --" "kgx --" "konsole -e" \
    "xfce4-terminal -x" "xterm -e"; do
    command -v "${terminal% *}" >/dev/null && exec $terminal sh "$PWD/Start-Linux.sh"
  done
fi

fail() {
  printf '\n%s\n' "$1"
  [ -t 0 ] && printf 'Press Enter to close.' && read -r _
  exit 1
}

[ -f start.py ] || fail "This file must stay in the Blackjack folder. Unpack the whole download."

# Where uv is usually put. A double-click may come with a shorter PATH than a terminal has.
PATH="$PATH:$PWD/.uv/bin:$HOME/.local/bin:/opt/homebrew/bin:/usr/local/bin"

if ! command -v uv >/dev/null; then
  help="To install uv yourself, see https://docs.astral.sh/uv/getting-started/installation/"
  echo "Blackjack needs uv, a free program that fetches Python and the rest."
  printf 'Download it from its makers, astral.sh, into this folder? [Y/n] '
  read -r answer || answer=no
  case $answer in "" | [Yy]*) ;; *) fail "$help" ;; esac
  installer=https://astral.sh/uv/install.sh
  steps=$(curl -LsSf $installer || wget -qO- $installer) &&
    printf '%s\n' "$steps" | UV_UNMANAGED_INSTALL="$PWD/.uv/bin" sh
  command -v uv >/dev/null || fail "uv could not be fetched. Is this computer online? $help"
fi

uv run start.py "$@" || fail "Blackjack has stopped. The lines above say why."
