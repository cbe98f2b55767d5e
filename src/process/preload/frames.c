/* Zeroes each function's local variables, for a g++ before 12, which has no flag for that.
 *
 * With `-pg -mfentry` every function calls this first. It reads the size of the frame from the
 * instructions that it returns to, and changes no register that can hold an argument. */
#ifdef __x86_64__
__asm__(".text\n"
        ".globl __fentry__\n"
        ".type __fentry__, @function\n"
        "__fentry__:\n"
        "    movq %rax, %xmm14\n"
        /* Skips `push %rbp; mov %rsp, %rbp`, and the pushes of %rbx and of %r12 to %r15. */
        "    mov (%rsp), %r11\n"
        "    add $2, %r11\n"
        "1:  inc %r11\n"
        "2:  inc %r11\n"
        "    cmpb $0x41, (%r11)\n"
        "    je 1b\n"
        "    cmpb $0x53, (%r11)\n"
        "    je 2b\n"
        /* `sub $byte, %rsp`, `sub $word, %rsp`, or else a frame of at most 128 bytes. */
        "    mov $128, %eax\n"
        "    cmpw $0x8348, (%r11)\n"
        "    jne 3f\n"
        "    movzbl 3(%r11), %eax\n"
        "3:  cmpw $0x8148, (%r11)\n"
        "    jne 4f\n"
        "    cmpb $0xec, 2(%r11)\n"
        "    cmove 3(%r11), %eax\n"
        /* The pushes, and the 128 bytes that a function may use below its frame. */
        "4:  add $191, %rax\n"
        "    and $-16, %rax\n"
        "    neg %rax\n"
        "    pxor %xmm15, %xmm15\n"
        "5:  movups %xmm15, (%rsp, %rax)\n"
        "    add $16, %rax\n"
        "    jnz 5b\n"
        "    movq %xmm14, %rax\n"
        "    ret\n"
        ".size __fentry__, . - __fentry__\n");
#else
typedef int nothing_to_do;
#endif
