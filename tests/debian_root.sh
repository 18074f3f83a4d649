#!/usr/bin/env bash
# Proves the README's two commands, the package and the archive in minimal Debian roots, as an ordinary user. Needs root.
# usage: debian_root.sh bookworm|trixie FOLDER [MIRROR]
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(realpath -m "$2")
mkdir "$work"

# Mounts are made in a namespace of their own, so that none outlives its command.
inside() {
    # shellcheck disable=SC2016
    unshare --mount sh -c 'mount -t proc proc "$1/proc" && mount --rbind /dev "$1/dev" &&
        exec chroot "$1" su - "$2" -c "$3"' sh "$work/$1" "$2" "$3"
}

debootstrap --variant=minbase --include=sudo "$1" "$work/build" "${@:3}"
cp /etc/hosts /etc/resolv.conf "$work/build/etc/"
inside build root 'useradd --create-home reader && echo "reader ALL=(ALL) NOPASSWD: ALL" >/etc/sudoers.d/reader'
cp -a "$work/build" "$work/use"

git clone --quiet "file://$checkout" "$work/build/home/reader/drover"
inside build root 'chown -R reader: /home/reader'
inside build reader 'cd drover && ./dev run && ./dev test && ./dev package'

main_job='drover demo && drover analyze drover-demo/simulate/tracks.csv --figures pdf --out real &&
    drover simulate pasture --like drover-demo/simulate/tracks.csv --law real/law.toml --out sim && test -s real/law.pdf'
cp "$work"/build/home/reader/drover/build/drover{_*.deb,-*.tar.gz} "$work/use/tmp/"
inside build reader "sudo cmake --install drover/build && rm -r drover/build && $main_job"
inside use reader "mkdir bare && cd bare && tar -xf /tmp/drover-*.tar.gz --strip-components=1 && PATH=\$PWD:\$PATH && $main_job"
inside use root 'apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends /tmp/drover_*.deb'
inside use reader "$main_job && python3 -c 'import drover; print(drover.analyze(\"sim/tracks.csv\"))'"
echo "PASS: the two commands, the install, the archive and the package work in a minimal Debian $1."
