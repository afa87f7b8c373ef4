# Sourced by the other scripts. Installs the system packages that they need.

DRIVER_PACKAGES="libvulkan1 mesa-vulkan-drivers"
WINDOW_PACKAGES="libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0"
# Rust needs a linker.
BUILD_PACKAGES="gcc libc6-dev"

# need PACKAGE…: installs those that are missing on Debian and its relatives, and elsewhere names them.
need() {
    if [ "$(uname)" != Linux ]; then
        return
    fi
    if ! command -v dpkg-query >/dev/null; then
        echo "Veinwork needs what Debian calls: $*. If the next step fails, install your system's equivalents." >&2
        return
    fi
    local missing=() package sudo=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    if [ ${#missing[@]} -eq 0 ]; then
        return
    fi
    echo "Installing missing packages: ${missing[*]}" >&2
    [ "$(id -u)" -eq 0 ] || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq >&2
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# use_python NAME REQUIREMENT…: puts a virtual environment with those packages first on the PATH.
use_python() {
    local folder="$PWD/target/python-$1"
    shift
    need python3 python3-venv
    [ -x "$folder/bin/pip" ] || python3 -m venv "$folder"
    "$folder/bin/pip" install --quiet --disable-pip-version-check "$@"
    PATH="$folder/bin:$PATH"
}
