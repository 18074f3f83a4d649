#!/usr/bin/env bash
# Packs the program with every library that it loads, glibc included, and prints the archive's path.
# usage: make.sh BUILD_FOLDER
set -euo pipefail
build=$(realpath "$1")
here=$(cd "$(dirname "$0")" && pwd)
name=$("$build/drover" --version | tr ' ' -)-linux-$(uname -m)
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
top=$work/$name
mkdir -p "$top"/{lib,fonts,proj,licences,plugins/platforms}

plugins=$(qmake6 -query QT_INSTALL_PLUGINS)
cp "$plugins"/platforms/libq{offscreen,xcb}.so "$top/plugins/platforms"
cp -r "$plugins/imageformats" "$top/plugins"
strip -o "$top/lib/drover" "$build/drover"
# Libraries that only some jobs load are packed under the names that the program asks for.
while read -r late; do
    cp "$late" "$top/lib/$(objdump -p "$late" | awk '$1 == "SONAME" { print $2 }')"
done <"$build/late_libraries.txt"
mapfile -t libraries < <(ldd "$top"/lib/* "$top"/plugins/*/*.so | grep -oP '/\S+(?= \(0x)' | sort -u)
mapfile -t fonts < <(dpkg -L fonts-dejavu-core fonts-liberation | grep '\.ttf$')
cp -Ln "${libraries[@]}" "$top/lib"
cp "${fonts[@]}" "$here/fonts.conf" "$top/fonts"
systems=$(dpkg -L proj-data | grep '/proj\.db$') # coordinate systems, by their codes
cp "$systems" "$top/proj"

mapfile -t patterns < <(realpath "${libraries[@]}" "${fonts[@]}" "$systems" | cat - "$build/late_libraries.txt" | sed 's|.*/|*/|')
for package in $(dpkg -S "${patterns[@]}" | grep -v '^diversion' | cut -d: -f1 | sort -u); do
    if [ -e "/usr/share/doc/$package/copyright" ]; then cp "/usr/share/doc/$package/copyright" "$top/licences/$package"; fi
done
cp -r "$here/drover" "$here"/../../{README.md,LICENSE,CITATION.cff,docs} "$top"
tar --create --gzip --owner=0 --group=0 --file "$build/$name.tar.gz" --directory "$work" "$name"
echo "$build/$name.tar.gz"
