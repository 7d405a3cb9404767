//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A group's eight items are worked out together, one in each 16-bit lane, with no branch
// that depends on their kinds, which no processor could predict. The group's input is first
// copied to just past its longest output, so a literal is a one-byte match from ahead.
//
// The frame holds, for each item, where it comes from and where it goes, both counted from
// the group's start, and its shuffle.
#define FROM 0
#define TO 16
#define SHUFFLE 32

// SIMPLE copies an item that fits a vector and does not overlap itself. The next overwrites what is too much.
#define SIMPLE(i) \
	MOVWQSX (FROM+2*i)(SP), AX \
	MOVWLZX (TO+2*i)(SP), CX   \
	VMOVDQU (DI)(AX*1), X0     \
	VMOVDQU X0, (DI)(CX*1)

// ITEM copies any item, as if it were the longest match.
#define ITEM(i) \
	MOVWQSX (FROM+2*i)(SP), AX    \
	MOVWLZX (TO+2*i)(SP), CX      \
	MOVWLZX (SHUFFLE+2*i)(SP), DX \
	VMOVDQU (DI)(AX*1), X0        \
	VPSHUFB (R13)(DX*1), X0, X0   \
	VMOVDQU X0, (DI)(CX*1)        \
	MOVBLZX 16(DI)(AX*1), AX      \
	MOVB    AX, 16(DI)(CX*1)

// FILL sets each lane of x to AX.
#define FILL(x) \
	VMOVD        AX, x \
	VPBROADCASTW x, x

#define CONSTANT(value, x) \
	MOVL $value, AX \
	FILL(x)

// func groupsAVX2(dst, src []byte, d, s int, layouts *[256]layout, repeat *[16][16]byte) (nextD, nextS int)
TEXT ·groupsAVX2(SB), NOSPLIT, $48-96
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), R11
	LEAQ -(const_groupOut+32)(DI)(R11*1), R11
	MOVQ src_base+24(FP), SI
	MOVQ src_len+32(FP), R12
	LEAQ -(1+32)(SI)(R12*1), R12
	ADDQ s+56(FP), SI
	MOVQ layouts+64(FP), R10
	MOVQ repeat+72(FP), R13

	// X8 is the output's length modulo 65,536. X9 is the length too, up to a window, and never wraps.
	MOVQ    d+48(FP), AX
	ADDQ    AX, DI
	FILL(X8)
	MOVL    $const_Window, CX
	CMPQ    AX, CX
	CMOVQGT CX, AX
	FILL(X9)

	CONSTANT(1, X10)
	CONSTANT(8, X11)
	CONSTANT(15, X12)
	CONSTANT((const_Window-1), X13)
	CONSTANT(0x0f0e, X14)// the shuffle that spreads the last lane
	VPXOR X7, X7, X7

group:
	CMPQ    DI, R11
	JGT     done
	CMPQ    SI, R12
	JGT     done
	MOVBLZX (SI), BX
	TESTL   BX, BX
	JZ      literals
	POPCNTL BX, R8
	SHLL    $5, BX
	VMOVDQU 1(SI), Y0
	VMOVDQU Y0, const_groupOut(DI)

	VPSHUFB  layout_matches(R10)(BX*1), X0, X0
	VMOVDQU  layout_literals(R10)(BX*1), X1
	VPCMPEQW X7, X1, X2                        // -1 for a match

	// The lengths in X6, their running sum in X3, and so each item's place in X4.
	VPAND   X12, X0, X3
	VPSUBW  X2, X10, X4
	VPADDW  X4, X3, X6
	VPSLLDQ $2, X6, X4
	VPADDW  X4, X6, X3
	VPSLLDQ $4, X3, X4
	VPADDW  X4, X3, X3
	VPSLLDQ $8, X3, X4
	VPADDW  X4, X3, X3
	VPSLLDQ $2, X3, X4
	VMOVDQU X4, TO(SP)

	// The slots in X0, the distances less one, at most 15, in X5, and the sources in X4.
	VPSRLW  $4, X0, X0
	VPADDW  X8, X4, X5
	VPSUBW  X0, X5, X5
	VPAND   X13, X5, X5
	VPSUBW  X5, X4, X4
	VPADDW  X2, X4, X4
	VPAND   X2, X4, X4
	VPOR    X1, X4, X4
	VMOVDQU X4, FROM(SP)
	VPMINUW X12, X5, X5

	// The end mark, and a match from before the output, make a lane negative and give up the group.
	VPADDW    X2, X0, X0
	VPADDSW   X9, X4, X4
	VPOR      X4, X0, X0
	VPMOVMSKB X0, AX
	TESTL     $0xaaaa, AX
	JNZ       done

	// Most groups have no match that is longer than its distance, or than 16.
	VPADDW    X10, X5, X0
	VPCMPGTW  X0, X6, X0
	VPMOVMSKB X0, AX
	TESTL     AX, AX
	JNZ       general
	SIMPLE(0)
	SIMPLE(1)
	SIMPLE(2)
	SIMPLE(3)
	SIMPLE(4)
	SIMPLE(5)
	SIMPLE(6)
	SIMPLE(7)

next:
	VPEXTRW $7, X3, AX
	ADDQ    AX, DI
	LEAQ    9(SI)(R8*1), SI
	VPSHUFB X14, X3, X3
	VPADDW  X3, X8, X8
	VPADDSW X3, X9, X9
	JMP     group

general:
	VPSLLW  $4, X5, X5
	VMOVDQU X5, SHUFFLE(SP)
	ITEM(0)
	ITEM(1)
	ITEM(2)
	ITEM(3)
	ITEM(4)
	ITEM(5)
	ITEM(6)
	ITEM(7)
	JMP     next

literals:
	MOVQ    1(SI), AX
	MOVQ    AX, (DI)
	ADDQ    $9, SI
	ADDQ    $8, DI
	VPADDW  X11, X8, X8
	VPADDSW X11, X9, X9
	JMP     group

done:
	SUBQ dst_base+0(FP), DI
	MOVQ DI, nextD+80(FP)
	SUBQ src_base+24(FP), SI
	MOVQ SI, nextS+88(FP)
	VZEROUPPER
	RET
