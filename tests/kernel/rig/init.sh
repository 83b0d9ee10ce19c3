#!/bin/busybox sh
# shellcheck shell=dash
# The guest's /init: load modules, make the simulated hardware, enter the host's root, run the job.
set -e
/bin/busybox --install -s /bin
mkdir -p /proc /sys /dev /host /rw /new
mount -t proc proc /proc
mount -t sysfs sys /sys
mount -t devtmpfs dev /dev
while read -r module; do
    case $module in
        i2c-stub.ko) insmod "/mod/$module" chip_addr=0x3c,0x20 ;;
        *) insmod "/mod/$module" ;;
    esac
done </mod/always
[ -z "${RIG_ICOUNT:-}" ] || insmod /mod/steady.ko

mount -t configfs config /sys/kernel/config
sim=/sys/kernel/config/gpio-sim/pi
mkdir -p $sim/bank0
echo 54 >$sim/bank0/num_lines
printf pinctrl-bcm2711 >$sim/bank0/label
echo 1 >$sim/live
GPIO_SIM=/sys/devices/platform/$(cat $sim/dev_name)/$(cat $sim/bank0/chip_name)
export GPIO_SIM

# The host's root, read-only under a RAM overlay: the guest may write anywhere and the host never sees it.
share=trans=virtio,version=9p2000.L,msize=512000
mount -t 9p -o $share,ro,cache=loose host /host
mount -t tmpfs rw /rw
mkdir /rw/up /rw/work
mount -t overlay -o lowerdir=/host,upperdir=/rw/up,workdir=/rw/work root /new
mkdir /new/.job
mount -t 9p -o $share job /new/.job

if [ "${RIG_DISK:-}" ]; then
    # ext4 asks for a checksum driver that needs a CPU feature, and does without it.
    while read -r module; do insmod "/mod/$module" || :; done </mod/disk
    mkdir -p "/new$RIG_DISK"
    mount -t ext4 -o noatime /dev/vda "/new$RIG_DISK"
fi

for folder in proc sys dev; do mount --move /$folder /new/$folder; done
mkdir /new/dev/shm
mount -t tmpfs shm /new/dev/shm
mount -t tmpfs -o mode=755 run /new/run
exec switch_root /new /bin/sh /.job/boot
