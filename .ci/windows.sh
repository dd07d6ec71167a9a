#!/usr/bin/env bash
# Tests Foreword as on Windows: Windows' own Python and wheels, under Wine. For Debian 12.
#
#   .ci/windows.sh              the whole suite, then typing into the installed editor's window
#   .ci/windows.sh --window     only the typing
#   .ci/windows.sh ARGUMENT...  only pytest, with these arguments
set -euo pipefail
cd "$(dirname "$0")/.."
project=$PWD windows=$PWD/.tools/windows
site=$windows/python/Lib/site-packages system32=$windows/prefix/drive_c/windows/system32
uv() { python3 "$project/run.py" --uv "$@"; }
skip() { echo "Windows is not tested: $1."; exit 0; }

export WINEPREFIX=$windows/prefix WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEPATH="Z:$windows/python;Z:$windows/python/Library/bin"
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;ucrtbase,mscms=n,b'
# Under Wine 8, Python's standard streams must be pipes. Its server chatters about watched folders.
python_exe() { true | wine "$windows/python/python.exe" "$@" 2>&1 | sed -u '/^no inode matches/d'; }

install_wine() {
    local packages=(wine wine64 fonts-wine fonts-dejavu-core gcc-mingw-w64-x86-64-win32 xvfb xauth)
    dpkg -s "${packages[@]}" >/dev/null 2>&1 && return
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq &&
        "${as_root[@]}" apt-get install -qq --yes --no-install-recommends "${packages[@]}" >/dev/null
}

install_python() {
    micromamba create --quiet --yes --root-prefix "$windows/mamba" --prefix "$windows/python" \
        --platform win-64 --channel conda-forge python=3.14 pip icu || return
    rm "$windows/python/DLLs/_wmi.pyd"  # It needs a function that Wine 8 lacks.
}

install_libraries() {
    uv export --quiet --frozen --no-hashes --no-emit-project --output-file "$windows/locked.txt" >/dev/null
    uv pip install --quiet --no-config --python-platform x86_64-pc-windows-msvc --python-version 3.14 \
        --only-binary :all: --target "$site" --requirements "$windows/locked.txt"
    # Offscreen, Qt looks for fonts only here.
    mkdir -p "$site/PySide6/lib/fonts"
    cp /usr/share/fonts/truetype/dejavu/DejaVuSans*.ttf "$site/PySide6/lib/fonts"
}

# Windows 10 has three libraries that Wine 8 lacks: ICU, random numbers and colour profiles.
fill_gaps_of_wine() {
    local cc=x86_64-w64-mingw32-gcc icu version name
    icu=$(ls "$windows"/python/Library/bin/icuuc[0-9]*.dll)
    version=$(basename "$icu" | tr -dc 0-9)
    cp "$icu" "${icu/icuuc$version/icudt$version}" "$system32"
    {
        echo EXPORTS
        for name in $(x86_64-w64-mingw32-objdump -p "$site/PySide6/Qt6Core.dll" | grep -iow 'ucnv_\w*'); do
            echo "$name=icuuc$version.${name}_$version"
        done
    } >"$windows/icuuc.def"
    $cc -shared -nostdlib -Wl,-e,0 -o "$system32/icuuc.dll" "$windows/icuuc.def"
    $cc -shared -o "$system32/bcryptprimitives.dll" -x c - -ladvapi32 <<'C'
char SystemFunction036(void *buffer, unsigned size);
int ProcessPrng(void *buffer, unsigned long long size) { return SystemFunction036(buffer, size); }
C
    for name in OpenColorProfileW CloseColorProfile GetColorProfileFromHandle WcsCreateIccProfile; do
        echo "void *$name(void) { return 0; }"
    done | $cc -shared -o "$system32/mscms.dll" -x c -
}

if [[ ${1-} != --on-screen ]]; then
    command -v micromamba >/dev/null || skip "micromamba is not installed"
    [[ $(uname -m) == x86_64 ]] && install_wine || skip "Wine cannot be installed"
    exec xvfb-run --auto-servernum bash "$project/.ci/windows.sh" --on-screen "$@"
fi
shift
trap 'wineserver -k || true' EXIT

if ! cmp -s uv.lock "$windows/uv.lock"; then
    rm -rf "$windows/python" "$windows/prefix"
    mkdir -p "$windows"
    install_python || skip "Python for Windows cannot be fetched"
    install_libraries
    wineboot --init >/dev/null 2>&1
    winecfg -v win10 >/dev/null 2>&1
    fill_gaps_of_wine
    cp uv.lock "$windows"
fi
uv build --quiet --wheel --clear --out-dir "$windows/dist"
python_exe -m pip install --isolated --quiet --no-index --no-deps --force-reinstall \
    --no-warn-script-location "$windows"/dist/*.whl

if [[ ${1-} != --window ]]; then
    python_exe -m pytest "$@"
    (($#)) && exit
fi

# Each of these tests has a screen of its own, and Wine keeps to the first that it meets.
cat >"$windows/foreword" <<COMMAND
#!/usr/bin/env bash
exec wine '$windows/python/Scripts/foreword.exe' "\$@" < <(true) > >(cat) 2>&1
COMMAND
chmod +x "$windows/foreword"
for test in write_a_paragraph a_second_start; do
    wineserver -k || true
    wineserver -w
    FOREWORD_COMMAND=$windows/foreword python3 run.py --test tests/ui/window/test_real_window.py -k "$test"
done
