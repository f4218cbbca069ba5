/* Lua's errors need `setjmp`, which Debian's WASI libc lacks. LLVM turns these two into WebAssembly exceptions. */
#pragma once

typedef unsigned long long jmp_buf[2];

int setjmp(jmp_buf buffer) __attribute__((returns_twice));
_Noreturn void longjmp(jmp_buf buffer, int value);

#define _setjmp setjmp
#define _longjmp longjmp
