# shellcheck shell=bash
# What the scripts share: installing packages, building, and counting tests.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")

# Standard output is kept for the results of the program that a script runs.
say() {
    printf '%s\n' "$*" >&2
}

die() {
    say "$*"
    exit 1
}

# Whether what a Debian package provides is here, however it was installed.
have() {
    case $1 in
    gcc) command -v "${CC:-cc}" ;;
    g++) command -v "${CXX:-c++}" ;;
    libc6-dev) "${CC:-cc}" -E -include stdio.h - </dev/null ;;
    libcsv-dev) "${CC:-cc}" -E -include csv.h - </dev/null ;;
    libyajl-dev) "${CC:-cc}" -E -include yajl/yajl_parse.h - </dev/null ;;
    dataset-fashion-mnist) test -d /usr/share/datasets/fashion-mnist ;;
    ninja-build) command -v ninja ;;
    python3-dev) test -f "$(python3 -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h" ;;
    python3-venv) python3 -c 'import ensurepip' ;;
    python3-matplotlib) python3 -c 'import matplotlib' || /usr/bin/python3 -c 'import matplotlib' ;;
    libomp-dev) clang-tidy --checks='-*,misc-misplaced-const' /dev/null -- -xc -include omp.h ;;
    libclang-rt-dev) compgen -G "$(clang -print-resource-dir)/lib/*/libclang_rt.fuzzer*" ;;
    libopenmpi-dev) pkg-config --exists ompi-c || pkg-config --exists mpich ;;
    openmpi-bin) command -v mpirun ;;
    libsodium-dev | libxxhash-dev) pkg-config --exists "${1%-dev}" ;;
    lib*-dev) pkg-config --exists "$(sed -E 's/^lib(.*)-dev$/\1/' <<<"$1")" ;;
    *) command -v "$1" ;;
    esac >/dev/null 2>&1
}

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || die "$output"
}

install_packages() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120)
    have apt-get || die "Install your system's equivalents of these Debian packages: $*"
    if ((EUID != 0)); then
        have sudo || die "Packages are missing. As root, run: apt-get install $*"
        apt=(sudo "${apt[@]}")
    fi
    say "Installing with apt-get: $*"
    # One dead third-party source fails the update, yet the packages may still install.
    "${apt[@]}" -q update >&2 || say "apt-get update failed; trying the lists at hand."
    quietly "${apt[@]}" install -y --no-install-recommends "$@"
}

# Installs whichever are missing of the build's packages and those given.
require() {
    local package missing=()
    for package in gcc libc6-dev meson ninja-build pkg-config libhwloc-dev libnuma-dev \
        libjemalloc-dev libsodium-dev libxxhash-dev libinih-dev libjansson-dev libcsv-dev \
        libyajl-dev "$@"; do
        have "$package" || missing+=("$package")
    done
    ((${#missing[@]} == 0)) || install_packages "${missing[@]}"
}

# shellcheck disable=SC2120 # only some callers add packages
require_for_tests() {
    require g++ libbenchmark-dev libcmocka-dev libopenmpi-dev openmpi-bin python3 python3-matplotlib \
        strace "$@"
}

# What the manual's commands and a user's own programs need.
# shellcheck disable=SC2120 # only some callers add packages
require_for_users() {
    require g++ python3 "$@"
}

python_environment=$root/build-python/venv

# Makes that environment, with the tools of the Python tests.
require_python_tools() {
    local list=$root/python/tests/requirements.txt
    require python3 python3-venv python3-dev
    cmp -s "$list" "$python_environment/installed.txt" && return
    say "Installing the Python tests' packages into $python_environment"
    quietly python3 -m venv "$python_environment"
    quietly "$python_environment/bin/pip" install -r "$list"
    cp "$list" "$python_environment/installed.txt"
}

# Adds the checkout's package to it, and puts it first on the path.
use_python_package() {
    require_python_tools
    say "Building the Python package"
    PATH=$python_environment/bin:$PATH
    quietly pip install --no-build-isolation --no-deps --force-reinstall \
        --config-settings "build-dir=$root/build-python/build" "$root"
}

# use_install DIR: the shell, pkg-config and the loader find the tutti that is installed under DIR.
use_install() {
    local description
    description=$(find "$1" -name tutti.pc)
    export PKG_CONFIG_PATH=${description%/*}${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
    LD_LIBRARY_PATH=$(pkg-config --variable=libdir tutti)${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
    PATH=$(pkg-config --variable=prefix tutti)/bin:$PATH
    export LD_LIBRARY_PATH
}

# configure DIR [OPTION...]
configure() {
    if [[ ! -f $1/build.ninja ]]; then
        say "Configuring $1"
        quietly meson setup "${@:2}" "$1" "$root"
    elif (($# > 1)); then
        quietly meson configure "$@"
    fi
    quietly ninja -C "$1" build.ninja # or the build would reconfigure aloud
}

# configure_for_tests DIR [OPTION...]: a missing library is then an error, not fewer tests.
configure_for_tests() {
    configure "$@" -Dtests=enabled -Dbenchmarks=enabled -Dmpi=enabled
}

# compile DIR [TARGET...]: ninja keeps to one line on a terminal; a log gets every 25th step.
compile() {
    if [[ -t 2 ]]; then
        ninja -C "$@" >&2
        return
    fi
    NINJA_STATUS='[%f/%t] ' ninja -C "$@" | while IFS= read -r line; do
        if [[ $line =~ ^\[([0-9]+)/([0-9]+)\] ]]; then
            ((BASH_REMATCH[1] % 25)) || say "Building: ${BASH_REMATCH[1]} of ${BASH_REMATCH[2]}"
        elif [[ $line != 'ninja: Entering'* && $line != 'ninja: no work'* ]]; then
            say "$line"
        fi
    done
}

# run_tests DIR [MESON TEST OPTION...]: ends with the counts, and fails if nothing passed.
run_tests() {
    local log=$1/meson-logs/console.txt status=0
    meson test --print-errorlogs -C "$@" | tee "$log" || status=$?
    awk -F: '/^Ok: /                             { passed = $2; failed = 0 }
             /^(Fail|Timeout|Unexpected Pass): / { failed += $2 }
             END { printf "%d passed, %d failed\n", passed, failed; exit !(passed + 0) }' "$log" &&
        return "$status"
}

checks_passed=0 checks_failed=0

# check NAME COMMAND...: one test, which shows its output only if it fails.
check() {
    if (quietly "${@:2}"); then
        echo "ok      $1"
        ((++checks_passed))
    else
        echo "FAILED  $1"
        ((++checks_failed))
    fi
}

report_checks() {
    echo "$checks_passed passed, $checks_failed failed"
    ((checks_failed == 0))
}
