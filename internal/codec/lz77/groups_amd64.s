//go:build !purego

#include "textflag.h"

// ITEM decodes one item without a branch that depends on its kind, which no
// processor could predict. A literal is a one-byte copy from the input. The end
// mark, and a match from before the output, make CX negative and give up the group.
//
//	SI input      DI output      BX tag      R8 start of the output
//	R9 all ones for a match      AX length   DX distance less one
#define ITEM \
	MOVWLZX (SI), AX         \
	MOVL    AX, CX           \
	SHRL    $4, CX           \
	MOVQ    DI, DX           \
	SUBQ    R8, DX           \
	SUBL    CX, DX           \
	ANDL    $4095, DX        \
	LEAQ    -1(DI), R10      \
	SUBQ    DX, R10          \
	SHRL    $1, BX           \
	SBBQ    R9, R9           \
	DECQ    CX               \
	MOVQ    R10, R14         \
	SUBQ    R8, R14          \
	ORQ     R14, CX          \
	TESTQ   R9, CX           \
	JS      done             \
	TESTQ   R9, R9           \
	CMOVQEQ SI, R10          \
	CMPL    DX, R15          \
	CMOVLHI R15, DX          \
	SHLL    $4, DX           \
	MOVOU   (R10), X0        \
	MOVOU   (R13)(DX*1), X1  \
	PSHUFB  X1, X0           \
	MOVOU   X0, (DI)         \
	MOVBLZX 16(R10), CX      \
	MOVB    CX, 16(DI)       \
	ANDL    $15, AX          \
	INCL    AX               \
	ANDL    R9, AX           \
	LEAQ    1(DI)(AX*1), DI  \
	SUBQ    R9, SI           \
	INCQ    SI

// func groupsSSSE3(dst, src []byte, d, s int, repeat *[16][16]byte) (nextD, nextS int)
TEXT ·groupsSSSE3(SB), NOSPLIT, $16-88
	MOVQ dst_base+0(FP), R8
	MOVQ dst_len+8(FP), R11
	LEAQ -152(R8)(R11*1), R11 // groupOut and a vector
	MOVQ src_base+24(FP), SI
	MOVQ src_len+32(FP), R12
	LEAQ -33(SI)(R12*1), R12  // groupIn and a vector
	MOVQ d+48(FP), DI
	ADDQ R8, DI
	ADDQ s+56(FP), SI
	MOVQ repeat+64(FP), R13
	MOVL $15, R15

group:
	MOVQ    DI, 0(SP)
	MOVQ    SI, 8(SP)
	CMPQ    DI, R11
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
	SUBQ R8, DI
	MOVQ DI, nextD+72(FP)
	MOVQ 8(SP), SI
	SUBQ src_base+24(FP), SI
	MOVQ SI, nextS+80(FP)
	RET
