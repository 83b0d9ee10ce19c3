#!/bin/bash
# Run a command in the guest, in the current folder, and relay its output and exit status.
# Status 125: the guest stopped first, and the end of its console follows. See docs/contributing.md.
# Usage: [RIG_ICOUNT=N] [RIG_SYSTEMD=1] [RIG_DISK=IMAGE] [RIG_CPUS=1] [RIG_TIMEOUT=600] run.sh COMMAND [ARG...]
set -euo pipefail
here=$(dirname "$(realpath "$0")")
checkout=$(realpath "$here/../../..")
built=$("$here/prepare.sh")
job=$(mktemp -d)
trap 'rm -rf "$job"' EXIT

cat >"$job/cmd" <<END
export RIG_INJECT=${built@Q}/inject PATH=${PATH@Q}
export PYTHONPATH=${checkout@Q}/firmware:${checkout@Q} PYTHONUNBUFFERED=1 HOME=/root LANG=C.UTF-8
ip link set lo up 2>/dev/null || busybox ip link set lo up
(cd ${PWD@Q} && ${*@Q}) </dev/null >>/.job/out 2>&1
echo \$? >/.job/status; sync; echo o >/proc/sysrq-trigger; sleep 60
END
if [ "${RIG_SYSTEMD:-}" ]; then
    cat >"$job/boot" <<'END'
rm -f /.dockerenv; : >/etc/fstab
mkdir -p /run/systemd/system
for unit in timers.target systemd-tmpfiles-setup.service systemd-timesyncd.service; do
    ln -s /dev/null /run/systemd/system/$unit # the housekeeping of the host only wastes emulated time
done
cat >/run/systemd/system/job.service <<UNIT
[Unit]
DefaultDependencies=no
Wants=systemd-journald.service
After=systemd-journald.service
[Service]
Environment=GPIO_SIM=$GPIO_SIM
ExecStart=/bin/bash /.job/cmd
UNIT
exec /lib/systemd/systemd --unit=job.service
END
else
    echo 'exec /bin/bash /.job/cmd' >"$job/boot"
fi

options=()
kernel_options='console=ttyS0 quiet panic=-1 mitigations=off preempt=full tsc=reliable no_timer_check cryptomgr.notests'
if [ "${RIG_ICOUNT:-}" ]; then
    options+=(-icount "shift=$RIG_ICOUNT,sleep=off")
    kernel_options+=" RIG_ICOUNT=$RIG_ICOUNT"
fi
if [ "${RIG_DISK:-}" ]; then
    [ -e "$RIG_DISK" ] || PATH=$PATH:/usr/sbin mke2fs -q -t ext4 -b 4096 "$RIG_DISK" 64M >/dev/null
    options+=(-drive "file=$RIG_DISK,format=raw,if=virtio")
    kernel_options+=' RIG_DISK=/var/lib/snapbox'
fi

# QEMU 7.2's cmpxchg16b can leave a pointer's bits in the flags, and now and then that panics the kernel.
cpu=max,la57=off,cx16=off

: >"$job/out"
timeout --foreground "${RIG_TIMEOUT:-600}" qemu-system-x86_64 -accel tcg -cpu $cpu -smp "${RIG_CPUS:-1}" -m 1G \
    -nodefaults -nic none -display none -no-reboot -serial "file:$job/console" ${RIG_PIDFILE:+-pidfile "$RIG_PIDFILE"} \
    -kernel "$built/vmlinuz" -initrd "$built/initrd" -append "$kernel_options" "${options[@]}" \
    -virtfs local,path=/,mount_tag=host,security_model=none,readonly=on,multidevs=remap \
    -virtfs "local,path=$job,mount_tag=job,security_model=none" </dev/null &
qemu=$!
trap 'kill $qemu 2>/dev/null || :; rm -rf "$job"' EXIT
tail -n +1 -s 0.2 -f --pid=$qemu "$job/out" &
wait $!
if [ ! -s "$job/status" ]; then
    { echo 'The guest gave no exit status. Its console:'; tail -n 40 "$job/console"; } >&2
    exit 125
fi
exit "$(cat "$job/status")"
