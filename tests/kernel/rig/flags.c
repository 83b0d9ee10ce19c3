// Prints the processor's flags after cmpxchg16b, if it offers that, in the order that trips QEMU 7.2.
#include <cpuid.h>
#include <stdio.h>

int main(void)
{
    static unsigned __int128 pair;
    unsigned long flags, pointer = 0xffff8881deadbee0;
    unsigned a, b, c, d;

    __cpuid(1, a, b, c, d);
    if (c & bit_CMPXCHG16B)
        __asm__ volatile("pushfq; popfq; cmp %2, %%rax; cmpxchg16b %1; pushfq; pop %0"
                         : "=r"(flags), "+m"(pair) : "r"(pointer) : "rax", "rdx", "cc");
    else
        flags = __builtin_ia32_readeflags_u64();
    printf("%lx\n", flags);
}
