/* The calls that LLVM puts in place of `setjmp` and `longjmp`. */
#include <setjmp.h>

struct target {
    /* Tells one call of the function with the `setjmp` from another, and one `setjmp` in it from another. */
    void *invocation;
    unsigned label;
    /* What the exception points to. */
    struct { void *buffer; int value; } thrown;
};

_Static_assert(sizeof(struct target) <= sizeof(jmp_buf), "a jmp_buf holds a target");

/* LLVM's number for the tag of a `longjmp`, and the tag itself, which it leaves to the C library to define. */
enum { LONGJMP_TAG = 1 };
__asm__(".globl __c_longjmp\n.tagtype __c_longjmp i32\n__c_longjmp:\n");

void __wasm_setjmp(struct target *target, unsigned label, void *invocation) {
    target->invocation = invocation;
    target->label = label;
}

unsigned __wasm_setjmp_test(struct target *target, void *invocation) {
    return target->invocation == invocation ? target->label : 0;
}

void __wasm_longjmp(struct target *target, int value) {
    target->thrown.buffer = target;
    target->thrown.value = value ? value : 1;
    __builtin_wasm_throw(LONGJMP_TAG, &target->thrown);
}
