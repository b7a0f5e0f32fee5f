# Shared by ./start and ./test. Each step says what it installs, and does nothing once it has been done.

say() { printf '\033[1m==> %s\033[0m\n' "$*" >&2; }
fail() { printf '%s\n' "$*" >&2; exit 1; }

# system_packages "DEBIAN PACKAGES" "HOMEBREW FORMULAE"
system_packages() {
    local missing="" package sudo=""
    if command -v apt-get >/dev/null; then
        for package in $1; do
            dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
        done
        [ -n "$missing" ] || return 0
        if [ "$(id -u)" != 0 ]; then
            command -v sudo >/dev/null || fail "These are missing:$missing. As root, run: apt-get install$missing"
            sudo=sudo
        fi
        say "Installing with apt:$missing"
        $sudo apt-get update -qq >&2 || true  # one unreachable source need not stop the rest
        $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null ||
            fail "apt could not install$missing. Check the internet connection, and run this again."
    elif [ "$(uname)" = Darwin ]; then
        # macOS has its own voice, and sounddevice brings PortAudio with it there.
        for package in $2; do
            if ! command -v brew >/dev/null; then
                say "Homebrew is missing, so the tests that need $package are skipped"
            elif ! brew list "$package" >/dev/null 2>&1; then
                say "Installing with Homebrew: $package"
                brew install "$package" >&2
            fi
        done
    elif [ -n "$1" ]; then
        say "This is not Debian or macOS. If anything fails, install your system's versions of: $1"
    fi
}

find_uv() {
    uv=$(command -v uv || echo "$root/.tools/bin/uv")
    "$uv" --version >/dev/null 2>&1 && return 0
    command -v python3 >/dev/null || fail "Python is missing. Install Python 3.11 to 3.14, and run this again."
    python3 -c 'import ensurepip' 2>/dev/null || system_packages python3-venv ""
    say "Installing uv into .tools"
    python3 -m venv --clear "$root/.tools"
    "$root/.tools/bin/python" -m pip install --quiet --disable-pip-version-check uv >&2 ||
        fail "pip could not install uv. Check the internet connection, and run this again."
    uv="$root/.tools/bin/uv"
}

venv_suits() {
    "$root/.venv/bin/python" -c 'import sys; sys.exit(sys.version_info[1] not in range(11, 15))' 2>/dev/null
}

# python_packages NAME installs requirements/NAME.lock, and Roadcall itself, into .venv.
python_packages() {
    local lock="$root/requirements/$1.lock" stamp="$root/.venv/.installed-$1" wanted
    wanted="$root $(cat "$lock" "$root/pyproject.toml" | cksum)"
    [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ] || return 0
    find_uv
    say "Installing the Python packages in requirements/$1.lock into .venv"
    if ! venv_suits; then
        rm -rf "$root/.venv"
        if ! "$uv" venv --quiet --python "${ROADCALL_PYTHON:->=3.11,<3.15}" "$root/.venv" || ! venv_suits; then
            rm -rf "$root/.venv"
            fail "Roadcall needs Python 3.11 to 3.14. Install one, or set ROADCALL_PYTHON to it, and run this again."
        fi
    fi
    "$uv" pip install --quiet --python "$root/.venv/bin/python" --requirement "$lock" --editable "$root" ||
        fail "The Python packages could not be installed. Check the internet connection, and run this again."
    echo "$wanted" >"$stamp"
}

models() {
    local stamp="$root/.venv/.fetched-models${ROADCALL_STEADY_VOICE:+-steady}"
    [ ! -e "$stamp" ] || return 0
    say "Fetching the speech models from huggingface.co"
    "$root/.venv/bin/roadcall" setup >&2
    touch "$stamp"
}

# What a browser runs, into phone/node_modules: npm's packages, and the WebAssembly builds of Python's.
phone_packages() {
    local modules="$root/phone/node_modules" wanted
    wanted=$(cat "$root/phone/package-lock.json" "$root/requirements/phone.txt" | cksum)
    [ "$(cat "$modules/.installed" 2>/dev/null)" != "$wanted" ] || return 0
    command -v npm >/dev/null || system_packages npm node
    find_uv
    say "Installing the phone's packages into phone/node_modules"
    npm ci --prefix "$root/phone" --silent --no-audit --no-fund --ignore-scripts >&2 &&
        "$uv" pip install --quiet --python "$root/.venv/bin/python" --target "$modules/.python" --no-deps --only-binary :all: \
            --python-version 3.14 --python-platform wasm32-pyemscripten_2026_0 --requirement "$root/requirements/phone.txt" ||
        fail "The phone's packages could not be installed. Check the internet connection, and run this again."
    echo "$wanted" >"$modules/.installed"
}
