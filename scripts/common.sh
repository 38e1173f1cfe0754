# shellcheck shell=bash
# What the other scripts share. Nothing here writes to standard output or reads standard input.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")

# Any system but Debian 12 is given the packages of Debian 13.
release=13
if grep -qs '^12\.' /etc/debian_version; then
    release=12
fi

# install_missing product|package|tests
install_missing() {
    local end='' wanted missing sudo=()
    [[ $1 == product ]] && end='/^\[package\]/Q'
    [[ $1 == package ]] && end='/^\[tests\]/Q'
    if ! command -v dpkg-query >/dev/null; then
        # On another system, CMake names whatever is missing.
        return
    fi
    mapfile -t wanted < <(sed -n -e "$end" -e "s/ $release\$//" -e '/^[a-z][^ ]*$/p' "$root/scripts/packages.txt")
    mapfile -t missing < <(printf '%s\n' "${wanted[@]}" | grep -vxFf <(
        dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' "${wanted[@]}" 2>/dev/null |
            sed -n 's/^installed //p'
    ))
    ((${#missing[@]} > 0)) || return 0

    echo "Installing ${missing[*]}"
    ((EUID == 0)) || sudo=(sudo)
    # One unreachable package source must not stop the others from being used.
    "${sudo[@]}" apt-get update -qq || true
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}"
} >&2 </dev/null

# build PRESET FOLDER
build() (
    local folder=$root/$2 jobs
    jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
    mkdir -p "$folder"
    # Two builds at once in one folder would damage it.
    exec 9>"$folder/.lock"
    flock 9
    # CMake refuses a build folder that was moved or copied with the sources.
    if [[ ! -f $folder/build.ninja ]] || ! grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$folder/CMakeCache.txt"; then
        cmake -S "$root" --preset "$1" --fresh || exit
    fi
    cd "$folder" || exit
    if [[ $(ninja -n 2>&1) != "ninja: no work to do." ]]; then
        ninja -j "$jobs"
    fi
) >&2 </dev/null
