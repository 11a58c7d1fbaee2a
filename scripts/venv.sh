# Sourced by the other scripts. `ensure_venv EXTRAS [FOLDER]` installs lexstore in the checkout's
# .venv, unless it is there with those extras and pyproject.toml is unchanged, and puts it on the PATH.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

ensure_venv() {
    local venv=$root/${2:-.venv}
    local stamp=$venv/installed-${1:-base}
    if ! cmp -s "$root/pyproject.toml" "$stamp"; then
        echo "Installing lexstore in $venv" >&2
        [ -x "$venv/bin/python" ] || "${PYTHON:-python3}" -m venv "$venv"
        # uv installs in seconds what takes pip a minute.
        "$venv/bin/python" -m pip install --quiet --disable-pip-version-check uv
        "$venv/bin/uv" pip install --quiet --compile-bytecode --python "$venv/bin/python" \
            --editable "$root${1:+[$1]}"
        cp "$root/pyproject.toml" "$stamp"
    fi
    PATH=$venv/bin:$PATH
}
