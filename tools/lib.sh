# shellcheck shell=sh
# Set-up shared by the scripts in tools/ and .ci/, which source it from the top of the checkout.

# What the build needs, and what the tests of tools/check use if it is there.
BUILD_PACKAGES='gcc libc6-dev make cmake perl libssl-dev openssl'
TEST_PACKAGES='valgrind'

JOBS=${JOBS:-$(getconf _NPROCESSORS_ONLN)}

die() {
    echo "$0: $*" >&2
    exit 1
}

missing_packages() {
    for package; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
            printf '%s ' "$package"
    done
}

# The lock on the sources' folder queues scripts that run side by side.  SYSTEMD_OFFLINE and
# RUNLEVEL ask the packages not to start their servers.
apt_install() {
    set -- flock /etc/apt env DEBIAN_FRONTEND=noninteractive SYSTEMD_OFFLINE=1 RUNLEVEL=1 sh -c \
        'apt-get -qq update; apt-get -qq install --no-install-recommends "$@" >/dev/null' sh "$@"
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    else
        command -v sudo >/dev/null && sudo "$@"
    fi
}

# need_packages NAME...: installs the Debian packages that are missing, or names them and fails.
# Other systems cannot be asked, so there it names them all and lets the caller try.
need_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "Assuming that this system has its equivalents of Debian's $*" >&2
        return 0
    fi
    missing=$(missing_packages "$@")
    [ -n "$missing" ] || return 0
    echo "Missing packages: $missing" >&2
    # shellcheck disable=SC2086 # a list of words
    apt_install $missing && return 0
    echo "Could not install them. As root, run: apt-get install $missing" >&2
    return 1
}

# shellcheck disable=SC2086 # a list of words
need_build_packages() {
    need_packages $BUILD_PACKAGES
}

# shellcheck disable=SC2086 # a list of words
need_test_packages() {
    need_packages $TEST_PACKAGES
}
