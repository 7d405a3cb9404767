//go:build !purego

#include "textflag.h"

// ITEM decodes one item without a branch that depends on its kind, which no
// processor could predict. A literal is a one-byte copy from the input. The end
// mark, and a match from before the output, make CX negative and give up the group.
//
//	SI input      DI output      BX tag      R8 the byte before the output
//	R9 all ones for a match      AX length   DX minus the distance    R10 source
//	R13 the last of the shuffles     R14 minus the output's start     R15 the end of shuffleOf
#define ITEM \
	MOVWLZX (SI), AX           \
	MOVL    AX, DX             \
	SHRL    $4, DX             \
	LEAQ    -1(DX), CX         \
	ADDQ    R8, DX             \
	SUBQ    DI, DX             \
	ORQ     $-4096, DX         \
	LEAQ    (DI)(DX*1), R10    \
	LEAQ    (R10)(R14*1), R11  \
	ORQ     R11, CX            \
	SHRL    $1, BX             \
	CMOVQCC SI, R10            \
	SBBQ    R9, R9             \
	ADCQ    $1, SI             \
	TESTQ   R9, CX             \
	JS      done               \
	MOVBQSX (R15)(DX*1), DX    \
	MOVOU   (R10), X0          \
	MOVOU   (R13)(DX*2), X1    \
	PSHUFB  X1, X0             \
	MOVOU   X0, (DI)           \
	MOVBLZX 16(R10), CX        \
	MOVB    CX, 16(DI)         \
	ANDL    $15, AX            \
	INCL    AX                 \
	ANDL    R9, AX             \
	LEAQ    1(DI)(AX*1), DI

// func groupsSSSE3(dst, src []byte, d, s int, repeat *[16][16]byte) (nextD, nextS int)
TEXT ·groupsSSSE3(SB), NOSPLIT, $24-88
	MOVQ dst_base+0(FP), R8
	MOVQ dst_len+8(FP), R11
	LEAQ -152(R8)(R11*1), R11 // groupOut and a vector
	MOVQ R11, 16(SP)
	MOVQ src_base+24(FP), SI
	MOVQ src_len+32(FP), R12
	LEAQ -33(SI)(R12*1), R12  // groupIn and a vector
	MOVQ d+48(FP), DI
	ADDQ R8, DI
	ADDQ s+56(FP), SI
	MOVQ repeat+64(FP), R13
	ADDQ $(15*16), R13
	LEAQ ·shuffleOf+4096(SB), R15
	MOVQ R8, R14
	NEGQ R14
	DECQ R8

group:
	MOVQ    DI, 0(SP)
	MOVQ    SI, 8(SP)
	CMPQ    DI, 16(SP)
	JGT     done
	CMPQ    SI, R12
	JGT     done
	MOVBLZX (SI), BX
	INCQ    SI
	TESTL   BX, BX
	JZ      literals
	ITEM
	ITEM
	ITEM
	ITEM
	ITEM
	ITEM
	ITEM
	ITEM
	JMP     group

literals:
	MOVQ (SI), AX
	MOVQ AX, (DI)
	ADDQ $8, SI
	ADDQ $8, DI
	JMP  group

done:
	MOVQ 0(SP), DI
	ADDQ R14, DI
	MOVQ DI, nextD+72(FP)
	MOVQ 8(SP), SI
	SUBQ src_base+24(FP), SI
	MOVQ SI, nextS+80(FP)
	RET
