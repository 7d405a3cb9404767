//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func linkAMD64(z *Encoder, base int32, from, to int)
TEXT ·linkAMD64(SB), NOSPLIT, $0-32
	MOVQ z+0(FP), R8
	MOVL base+8(FP), R9
	MOVQ from+16(FP), CX
	MOVQ to+24(FP), AX
	MOVQ Encoder_text(R8), SI
	MOVQ Encoder_chain(R8), DI
	ADDQ AX, SI
	LEAQ (DI)(AX*4), DI
	LEAL (R9)(CX*1), R10
	SUBQ AX, CX
	JZ   done
	PCALIGN $32

next:
	IMUL3L $0x3779b100, (SI)(CX*1), AX // hash3's shift and factor in one
	SHRL   $(32-const_hashBits), AX
	MOVL   Encoder_head(R8)(AX*4), BX
	MOVL   R10, Encoder_head(R8)(AX*4)
	SUBL   R9, BX
	MOVL   BX, (DI)(CX*4)
	INCL   R10
	INCQ   CX
	JNZ    next

done:
	RET

//	SI the text       R8 the chain      CX the position, and Y0 its bytes
//	DI the output     R9 the tag, above a bit that falls out after eight items
//	BX the candidate  R10 the last position out of reach    R11 tries left
//	R12 the best match's equal bytes as a mask, R13 its place   R14 the mask of the longest
//
// func greedyAVX2(z *Encoder, e *emitter, start, stop, depth int) int
TEXT ·greedyAVX2(SB), NOSPLIT, $8-48
	MOVQ z+0(FP), AX
	MOVQ Encoder_text(AX), SI
	MOVQ Encoder_chain(AX), R8
	MOVQ e+8(FP), AX
	MOVQ emitter_out(AX), DI
	ADDQ emitter_n(AX), DI
	MOVQ start+16(FP), CX
	MOVL $(2<<const_maxMatch-1), R14

group:
	CMPQ CX, stop+24(FP)
	JGT  done
	MOVQ DI, 0(SP)
	INCQ DI
	MOVL $0x80, R9

item:
	MOVL    (R8)(CX*4), BX
	LEAL    -const_Window(CX), R10
	CMPL    BX, R10
	JLE     literal
	VMOVDQU (SI)(CX*1), Y0
	MOVQ    depth+32(FP), R11
	MOVL    $7, R12                // as if of length 2, which does not count
	PCALIGN $32

	// A match of n bytes has a mask of n+1 ones, so the longer has the greater.
candidate:
	VPCMPEQB  (SI)(BX*1), Y0, Y1
	VPMOVMSKB Y1, AX
	LEAL      1(AX), DX
	XORL      DX, AX
	CMPL      AX, R12
	CMOVLHI   AX, R12
	CMOVLHI   BX, R13
	CMPL      AX, R14
	JAE       longest
	MOVL      (R8)(BX*4), BX
	DECL      R11
	JZ        searched
	CMPL      BX, R10
	JGT       candidate

searched:
	CMPL R12, $7
	JEQ  literal

match:
	POPCNTL R12, R12
	SHLL    $4, R13
	LEAL    (1<<4-1-const_minMatch)(R13)(R12*1), R13 // as matchCode has it
	MOVW    R13, (DI)
	ADDQ    $2, DI
	LEAQ    -1(CX)(R12*1), CX
	ORL     $0x100, R9
	SHRL    $1, R9
	JCC     item
	JMP     tag

longest:
	MOVL R14, R12
	JMP  match

literal:
	MOVBLZX (SI)(CX*1), AX
	MOVB    AX, (DI)
	INCQ    DI
	INCQ    CX
	SHRL    $1, R9
	JCC     item

tag:
	MOVQ 0(SP), AX
	MOVB R9, (AX)
	JMP  group

done:
	VZEROUPPER
	MOVQ e+8(FP), AX
	SUBQ emitter_out(AX), DI
	MOVQ DI, emitter_n(AX)
	MOVQ CX, ret+40(FP)
	RET
