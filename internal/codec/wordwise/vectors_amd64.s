//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// START sets SI and DI to the ends of b, Y1 to the ramp, and each byte of Y2 to the size of a vector.
#define START \
	MOVQ         b_base+0(FP), SI      \
	MOVQ         b_len+8(FP), DI       \
	ADDQ         SI, DI                \
	MOVQ         ramp+24(FP), AX       \
	VMOVDQU      (AX), Y1              \
	MOVL         $const_vectorSize, AX \
	VMOVD        AX, X2                \
	VPBROADCASTB X2, Y2

// STORE writes Y0 back, moves on, and compares with the end.
#define STORE \
	VMOVDQU Y0, (SI)              \
	VPADDB  Y2, Y1, Y1            \
	ADDQ    $const_vectorSize, SI \
	CMPQ    SI, DI

// func positionAVX2(b []byte, ramp *[32]byte, key byte)
TEXT ·positionAVX2(SB), NOSPLIT, $0-33
	START
	MOVBLZX      key+32(FP), AX
	VMOVD        AX, X3
	VPBROADCASTB X3, Y3

next:
	VPXOR (SI), Y1, Y0
	VPXOR Y3, Y0, Y0
	STORE
	JB    next
	VZEROUPPER
	RET

// func scrambleAVX2(b []byte, ramp *[32]byte)
TEXT ·scrambleAVX2(SB), NOSPLIT, $0-32
	START

next:
	VPXOR  (SI), Y1, Y0
	VPADDB Y1, Y0, Y0
	STORE
	JB     next
	VZEROUPPER
	RET

// func unscrambleAVX2(b []byte, ramp *[32]byte)
TEXT ·unscrambleAVX2(SB), NOSPLIT, $0-32
	START

next:
	VMOVDQU (SI), Y0
	VPSUBB  Y1, Y0, Y0
	VPXOR   Y1, Y0, Y0
	STORE
	JB      next
	VZEROUPPER
	RET

// func sumAVX2(b []byte, ramp *[32]byte, out *laneSums)
TEXT ·sumAVX2(SB), NOSPLIT, $0-40
	START
	VPSUBB   Y1, Y2, Y1 // the weights, from 32 down to 1
	VPCMPEQW Y2, Y2, Y2
	VPSRLW   $15, Y2, Y2 // a one in each word
	VPXOR    Y3, Y3, Y3
	VPXOR    Y4, Y4, Y4
	VPXOR    Y5, Y5, Y5
	VPXOR    Y6, Y6, Y6

next:
	VMOVDQU    (SI), Y0
	VPADDQ     Y4, Y5, Y5
	VPSADBW    Y3, Y0, Y7
	VPADDQ     Y7, Y4, Y4
	VPMADDUBSW Y1, Y0, Y0
	VPMADDWD   Y2, Y0, Y0
	VPADDD     Y0, Y6, Y6
	ADDQ       $const_vectorSize, SI
	CMPQ       SI, DI
	JB         next

	MOVQ    out+32(FP), AX
	VMOVDQU Y4, laneSums_plain(AX)
	VMOVDQU Y5, laneSums_earlier(AX)
	VMOVDQU Y6, laneSums_within(AX)
	VZEROUPPER
	RET
