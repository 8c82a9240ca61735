# shellcheck shell=bash
# What ./run, tests/run and .ci/run share: installing what is missing, and building. All messages go to stderr.

root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")

say() {
    echo "jvmscope: $*" >&2
}

die() {
    say "$@"
    exit 1
}

# A line of alternatives for each package in the groups given.
packages_of() {
    local group alternatives
    while read -r group alternatives; do
        [[ -z $group || " $* " != *" $group "* ]] || echo "$alternatives"
    done <"$root/packages.txt"
}

missing_packages() {
    local installed alternatives package
    # shellcheck disable=SC2046 # a word for each package
    installed=$(dpkg-query -W -f '${db:Status-Status}:${Package}:\n' $(packages_of "$@") 2>/dev/null) || true
    packages_of "$@" | while read -ra alternatives; do
        for package in "${alternatives[@]}"; do
            [[ $'\n'$installed != *$'\n'"installed:$package:"* ]] || continue 2
        done
        echo "${alternatives[*]}"
    done
}

first_available() {
    local package
    for package; do
        if [[ $(LC_ALL=C apt-cache policy "$package") == *"Candidate: "[0-9]* ]]; then
            echo "$package"
            return
        fi
    done
    echo "$1"
}

# check_toolchain   Fails with one line if the compiler or CMake is too old. One that is missing is left to the build.
check_toolchain() {
    local version found=()
    if version=$(${CC:-cc} -dumpversion 2>/dev/null) && ((${version%%.*} < 16)); then
        found+=("${CC:-cc} is version $version")
    fi
    if [[ $(cmake --version 2>/dev/null) =~ ([0-9]+)\.([0-9]+) ]] && ((BASH_REMATCH[1] * 100 + BASH_REMATCH[2] < 404)); then
        found+=("cmake is version ${BASH_REMATCH[0]}")
    fi
    ((${#found[@]} == 0)) ||
        die "building needs GCC 16 and CMake 4.4, but ${found[0]}${found[1]:+ and ${found[1]}}; README.md says how to get them"
}

# install_packages GROUP... Off Debian it cannot tell what is missing, so it leaves a list for a failed build to show.
install_packages() {
    local missing names alternatives chosen=() as_root=()
    check_toolchain
    if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
        needed="it needs this system's equivalents of these Debian packages: $(packages_of "$@" | cut -d' ' -f1 | xargs)"
        return
    fi
    missing=$(missing_packages "$@")
    [[ -n $missing ]] || return 0
    names=$(cut -d' ' -f1 <<<"$missing" | xargs)
    if ((EUID != 0)); then
        command -v sudo >/dev/null || die "packages are missing, and there is no sudo. As root, run: apt-get install $names"
        as_root=(sudo)
    fi
    say "installing the missing packages: $names"
    "${as_root[@]}" apt-get -qq update >&2 </dev/null || say "the package lists could not all be updated; trying anyway"
    while read -ra alternatives; do
        chosen+=("$(first_available "${alternatives[@]}")")
    done <<<"$missing"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -y --no-install-recommends install "${chosen[@]}" \
        >&2 </dev/null || die "the installation failed. As root, run: apt-get install ${chosen[*]}"
    check_toolchain
}

# Copies a build's output to the log on stdout, and shows how far it has come if there is work to do.
show_progress() {
    local line shown=false
    while IFS= read -r line; do
        echo "$line"
        [[ $line =~ ^(\[[0-9/\ %]+\])\ (Building|Linking) ]] || continue
        if [[ -t 2 ]]; then
            printf '\rjvmscope: building %s' "${BASH_REMATCH[1]}" >&2
        elif ! $shown; then
            say "building"
        fi
        shown=true
    done
    [[ ! -t 2 ]] || ! $shown || printf '\r\033[K' >&2
}

# build FOLDER TARGET [CMAKE_OPTION...] Says nothing if there is nothing to do.
build() {
    local folder=$root/$1 target=$2 generator=()
    shift 2
    mkdir -p "$folder" || die "cannot build in $folder"
    [[ -f $folder/CMakeCache.txt ]] || ! command -v ninja >/dev/null || generator=(-G Ninja)
    {
        flock 9
        if (($#)) || [[ ! -f $folder/build.ninja && ! -f $folder/Makefile ]]; then
            cmake -S "$root" -B "$folder" "${generator[@]}" "$@" || exit
        fi
        cmake --build "$folder" --target "$target" --parallel "$(nproc)"
    } 9<"$folder" 2>&1 </dev/null | show_progress >"$folder/build.log" && return
    grep -v '^\[[0-9]' "$folder/build.log" | tail -n 60 >&2
    die "the build failed${needed:+; $needed}"
}
