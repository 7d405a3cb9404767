//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// No processor can predict whether a literal or a match comes next, so every symbol takes the same
// step: it copies a vector to the output. A distance copies from further back, and literals from
// their own entry. A length copies too, but the output does not advance.
//
//	SI input     BX the next bits    CX their count, in the low byte
//	DI output    R9 the Decoder      R11 the last symbol's value
//	R12 the next symbol's table, less Decoder_tables    R13 its index there
#define INPUT_LIMIT 0(SP)
#define OUTPUT_LIMIT 8(SP)

// FIELD is a field of the entry whose literals R15 points to.
#define FIELD(at) (at/8-const_literalsAt/8)(R15)

// REFILL makes 56 bits or more available. It loads all 64, which covers two symbols and the index of a third.
#define REFILL \
	SHLXQ CX, (SI), DX \
	ORQ   DX, BX       \
	MOVL  CX, DX       \
	ORL   $56, CX      \
	XORL  CX, DX       \
	SHRL  $3, DX       \
	ADDQ  DX, SI

// LOOK puts the entry in AX, its value in R14, what to copy in R15 and how much of that in R8.
// The start of the next table, in R10, doubles as a mask: it is 0 after a length.
#define LOOK \
	MOVL    Decoder_tables(R12)(R13*8), AX                          \
	MOVBLZX (Decoder_tables+const_nextTableAt/8)(R12)(R13*8), R10   \
	LEAQ    (Decoder_tables+const_literalsAt/8)(R12)(R13*8), R15    \
	BEXTRQ  AX, BX, R13                                             \
	BZHIQ   AX, BX, R14                                             \
	MOVBLZX FIELD(const_codeLenAt), DX                              \
	SHRXL   DX, R14, R14                                            \
	ADDW    FIELD(const_valueAt), R14                               \
	MOVQ    DI, DX                                                  \
	SUBQ    R14, DX                                                 \
	CMPQ    DX, state_dst(R9)                                       \
	JLT     done                                                    \
	BZHIL   R10, R14, R8                                            \
	TESTL   $(const_isSpecial|const_isDistance), AX                 \
	JS      special                                                 \
	CMOVQNE DX, R15                                                 \
	CMOVLNE R11, R8

#define TAKE \
	LEAQ  (R9)(R10*8), R12 \
	SHRXQ AX, BX, BX       \
	SUBL  AX, CX

#define STEP \
	LOOK              \
	CMPL    R8, R14   \
	JA      long      \
	CMPL    R8, $32   \
	JA      long      \
	TAKE              \
	VMOVDQU (R15), Y0 \
	VMOVDQU Y0, (DI)  \
	ADDQ    R8, DI    \
	MOVL    R14, R11

// func symbolsAVX2(z *Decoder, repeat *[16][16]byte, steps *[16]byte) (length int)
TEXT ·symbolsAVX2(SB), NOSPLIT, $16-32
	MOVQ z+0(FP), R9
	MOVQ state_dst(R9), DI
	MOVQ state_dst+8(R9), AX
	LEAQ -64(DI)(AX*1), AX // two vectors
	MOVQ AX, OUTPUT_LIMIT
	ADDQ state_d(R9), DI
	MOVQ state_src(R9), SI
	MOVQ state_src+8(R9), AX
	LEAQ -8(SI)(AX*1), AX
	MOVQ AX, INPUT_LIMIT
	ADDQ state_s(R9), SI
	MOVQ state_input(R9), BX
	MOVQ state_count(R9), CX
	LEAQ (8*const_litLenStart)(R9), R12
	MOVL BX, R13
	ANDL $(1<<const_litLenWidth-1), R13
	JMP  next

	PCALIGN $64

two:
	REFILL
	STEP
	STEP

next:
	CMPQ SI, INPUT_LIMIT
	JGT  done
	CMPQ DI, OUTPUT_LIMIT
	JLE  two

done:
	XORL    AX, AX
	CMPQ    R12, R9
	CMOVQEQ R11, AX
	MOVQ    AX, length+24(FP)
	SUBQ    state_dst(R9), DI
	MOVQ    DI, state_d(R9)
	SUBQ    state_src(R9), SI
	MOVQ    SI, state_s(R9)
	MOVQ    BX, state_input(R9)
	MOVBLZX CX, CX
	MOVQ    CX, state_count(R9)
	VZEROUPPER
	RET

special:
	TESTL   $const_isLink, AX
	JZ      done
	MOVWLZX (R15), AX
	ADDL    AX, R13
	JMP     next

	// This match is longer than a vector, or than its distance.
long:
	ADDQ DI, R8
	CMPQ R8, OUTPUT_LIMIT
	JGT  done
	TAKE
	CMPL R14, $16
	JB   overlapping

copy:
	VMOVDQU (R15), X0
	VMOVDQU X0, (DI)
	VMOVDQU 16(R15), X0
	VMOVDQU X0, 16(DI)
	ADDQ    $32, R15
	ADDQ    $32, DI
	CMPQ    DI, R8
	JB      copy
	MOVQ    R8, DI
	JMP     next

overlapping:
	MOVQ    steps+16(FP), DX
	MOVBLZX -1(DX)(R14*1), DX
	SHLL    $4, R14
	ADDQ    repeat+8(FP), R14
	VMOVDQU (R15), X0
	VPSHUFB -16(R14), X0, X0

fill:
	VMOVDQU X0, (DI)
	VMOVDQU X0, (DI)(DX*1)
	LEAQ    (DI)(DX*2), DI
	CMPQ    DI, R8
	JB      fill
	MOVQ    R8, DI
	JMP     next
