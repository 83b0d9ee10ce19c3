// SPDX-License-Identifier: GPL-2.0
/* Keeps the processor from halting while it waits for one of the host's files.
 * When its clock counts instructions, QEMU takes a halted guest straight to its next timer, again and again.
 * Minutes could pass in that way while one program started, and the busier the host, the more. */
#include <linux/kprobes.h>
#include <linux/module.h>

static void (*poll_when_idle)(bool); /* it counts its calls */

static int ask(struct kretprobe_instance *call, struct pt_regs *registers)
{
    poll_when_idle(true);
    return 0;
}

static int answered(struct kretprobe_instance *call, struct pt_regs *registers)
{
    poll_when_idle(false);
    return 0;
}

#define WAIT(name) {.kp.symbol_name = name, .entry_handler = ask, .handler = answered, .maxactive = 64}
static struct kretprobe small = WAIT("p9_client_rpc"), large = WAIT("p9_virtio_zc_request");

static int __init start(void)
{
    struct kprobe unexported = {.symbol_name = "cpu_idle_poll_ctrl"};
    int error = register_kprobe(&unexported);

    if (error)
        return error;
    poll_when_idle = (void *)unexported.addr;
    unregister_kprobe(&unexported);
    return register_kretprobes((struct kretprobe *[]){&small, &large}, 2);
}

module_init(start);
MODULE_LICENSE("GPL");
MODULE_DESCRIPTION("A clock that does not leap, for tests");
