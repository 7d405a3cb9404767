//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// FILL sets each byte of y, whose lower half is x, to the low byte of AX.
#define FILL(x, y) \
	VMOVD        AX, x \
	VPBROADCASTB x, y

// func skipAVX2(starts, ends []byte, first, last byte) int
TEXT ·skipAVX2(SB), NOSPLIT, $0-64
	MOVQ    starts_base+0(FP), SI
	MOVQ    ends_base+24(FP), DI
	MOVQ    ends_len+32(FP), CX
	MOVBLZX first+48(FP), AX
	FILL(X1, Y1)
	MOVBLZX last+49(FP), AX
	FILL(X2, Y2)
	MOVL    $const_caseBit, AX
	FILL(X3, Y3)
	XORQ    BX, BX

next:
	// A place passes if its two bytes differ from first and last in the case bit at most.
	VPXOR     (SI)(BX*1), Y1, Y4
	VPXOR     (DI)(BX*1), Y2, Y5
	VPOR      Y4, Y5, Y4
	VPOR      Y3, Y4, Y4
	VPCMPEQB  Y3, Y4, Y4
	VPMOVMSKB Y4, AX
	TESTL     AX, AX
	JNZ       found
	ADDQ      $const_vectorSize, BX
	CMPQ      BX, CX
	JB        next
	JMP       done

found:
	BSFL AX, AX
	ADDQ AX, BX

done:
	MOVQ BX, ret+56(FP)
	VZEROUPPER
	RET
