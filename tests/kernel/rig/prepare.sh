#!/bin/bash
# Build the guest's kernel, initramfs and injector unless they are cached, and print their folder.
# The kernel is Debian's stock one, only unpacked and never installed, plus four modules built here.
# Usage: prepare.sh [--check]      --check only says what this machine lacks, and fails if anything.
set -euo pipefail
export PATH=$PATH:/usr/sbin:/sbin
here=$(dirname "$(realpath "$0")")
series=6.12
packages='qemu-system-x86 busybox-static cpio kmod xz-utils gcc make libc6-dev libelf1 e2fsprogs'

# Named after its sources, so that checkouts share a build and an edit never disturbs a running guest.
sources=$(cat "$here"/{prepare.sh,init.sh,inject.c,pi.c,steady.c} | sha256sum)
cache=${RIG_CACHE:-$HOME/.cache/snapbox-rig}
built=$cache/${sources:0:12}

lacks() { echo "the kernel rig needs $1; on Debian 12: apt-get update && apt-get install $packages" >&2; exit 1; }
kernel_release() { apt-cache depends linux-image-$series-amd64 2>/dev/null | sed -n 's/.*Depends: linux-image-//p'; }

[ "$(uname -m)" = x86_64 ] || lacks 'an x86-64 machine'
for tool in qemu-system-x86_64 apt-get busybox cpio depmod xz gcc make mke2fs flock; do
    command -v $tool >/dev/null || lacks $tool
done
[ -d "$built" ] || [ "$(kernel_release)" ] || lacks "linux-image-$series-amd64 in apt's lists"
[ "${1:-}" != --check ] || exit 0

build() {
    work=$(mktemp -d "$cache/work.XXXX"); trap 'rm -rf "$work"' EXIT; cd "$work"
    local release abi version headers=$work/k/usr/src/linux-headers
    release=$(kernel_release)
    abi=${release%-amd64}
    version=$(apt-cache show --no-all-versions "linux-image-$release" | sed -n 's/^Version: //p')
    apt-get -qq -o APT::Sandbox::User="$(id -un)" download "linux-image-$release" "linux-headers-$release" \
        "linux-headers-$abi-common" "linux-kbuild-$abi" "linux-source-$series=$version"
    for deb in ./*.deb; do dpkg-deb -x "$deb" k; done

    # Debian leaves out GPIO_SIM and IRQ_SIM. The latter is built-in only and calls an
    # unexported function, so swap that one call for its exported equivalent.
    mkdir mod
    tar -xf k/usr/src/linux-source-$series.tar.xz -I 'xz -T0' -C mod --occurrence=1 --transform 's#.*/##' \
        linux-source-$series/{drivers/gpio/gpio-sim.c,kernel/irq/irq_sim.c}
    sed -i 's/handle_simple_irq(irq_to_desc(irqnum))/generic_handle_irq(irqnum)/' mod/irq_sim.c
    printf '#include <linux/module.h>\nMODULE_LICENSE("GPL");\nMODULE_DESCRIPTION("irq_sim");\n' >>mod/irq_sim.c
    cp "$here"/{pi,steady}.c mod/
    echo 'obj-m := irq_sim.o gpio-sim.o pi.o steady.o' >mod/Kbuild
    sed -i "s#/usr/src#$work/k/usr/src#" "$headers-$release/Makefile"
    make -s -j2 -C "$headers-$release" M="$work/mod" CONFIG_DEBUG_INFO_BTF_MODULES= modules
    strip --strip-debug mod/*.ko
    cp mod/*.ko "k/lib/modules/$release/kernel/"
    depmod -b k "$release"

    # The initramfs holds busybox, init.sh and the modules, with a list of each group in load order.
    # The USB drivers lie beside it, for the few tests that load them.
    mkdir -p rd/{bin,mod} out/mod
    cp "$(command -v busybox)" rd/bin/
    install "$here/init.sh" rd/init
    add_modules rd always 9p 9pnet_virtio overlay gpio-sim i2c-dev i2c-stub pi softdog
    add_modules rd icount steady
    add_modules rd disk virtio_blk crc32c_generic ext4
    add_modules out usb evdev uhid hid-generic hid-sony
    (cd rd && find . | cpio --quiet -o -H newc) >out/initrd
    gcc -O2 -Wall -static -o out/inject "$here/inject.c"
    cp "k/boot/vmlinuz-$release" out/vmlinuz
    mv out "$built"
}

add_modules() {
    local name
    modprobe -d k -S "$release" -a --show-depends "${@:3}" | awk '$1 == "insmod" && !seen[$2]++ {print $2}' |
        while read -r module; do
            name=$(basename "$module" .xz)
            xz -dcf "$module" >"$1/mod/$name"
            echo "$name" >>"$1/mod/$2"
        done
}

if [ ! -d "$built" ]; then
    mkdir -p "$cache"
    exec 9>"$cache/lock"
    flock 9
    [ -d "$built" ] || build >&2
fi
echo "$built"
