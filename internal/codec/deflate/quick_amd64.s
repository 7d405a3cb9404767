//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define LATEST(way) (pathfinder_latest+way*(2<<const_wayBits))

// HASH lists one candidate of position CX, whose bytes are in AX.
#define HASH(way, factor) \
	MOVQ    AX, DX                    \
	IMULQ   factor, DX                \
	SHRQ    $(64-const_wayBits), DX   \
	MOVWLZX LATEST(way)(R8)(DX*2), BX \
	MOVW    CX, LATEST(way)(R8)(DX*2) \
	SUBL    CX, BX                    \
	MOVW    BX, (2*way)(DI)

// func hashAMD64(f *pathfinder, end int)
TEXT ·hashAMD64(SB), NOSPLIT, $0-16
	MOVQ f+0(FP), R8
	MOVQ end+8(FP), R9
	MOVQ pathfinder_text(R8), SI
	MOVQ pathfinder_hashed(R8), CX
	LEAQ pathfinder_offsets(R8), DI
	MOVQ $const_shortFactor, R10
	MOVQ $const_longFactor, R11
	MOVQ R9, pathfinder_hashed(R8)
	CMPQ CX, R9
	JGE  done
	PCALIGN $32

next:
	MOVQ (SI)(CX*1), AX
	HASH(0, R10)
	HASH(1, R11)
	ADDQ $(2*const_ways), DI
	INCQ CX
	CMPQ CX, R9
	JLT  next

done:
	RET

// Comparing a candidate takes so long that the processor would fill up with work that waits for it.
// So that runs const_lead positions in front of the choosing, and the lengths queue in R9 to R14.
//
//	R8 the pathfinder   CX the index   SI the text there   DI its costs   AX the best step so far
#define LENGTH(way, lead, out) \
	MOVWQSX   (pathfinder_offsets+2*way-2*const_ways*lead)(R8)(CX*4), BX \
	VPCMPEQB  -lead(SI)(BX*1), Y0, Y1                                    \
	VPMOVMSKB Y1, out                                                    \
	INCL      out                                                        \
	TZCNTL    out, out

#define ENQUEUE(lead) \
	MOVL    R11, R9       \
	MOVL    R12, R10      \
	MOVL    R13, R11      \
	MOVL    R14, R12      \
	VMOVDQU -lead(SI), Y0 \
	LENGTH(0, lead, R13)  \
	LENGTH(1, lead, R14)

#define CANDIDATE(way, length) \
	MOVWLSX (pathfinder_offsets+2*way)(R8)(CX*4), BX                \
	NOTL    BX                                                      \
	LZCNTL  BX, BX                                                  \
	MOVL    (pathfinder_prices+prices_distance+4*way)(R8)(BX*8), BX \
	ADDL    (pathfinder_prices+prices_length)(R8)(length*4), BX     \
	ADDL    (DI)(length*4), BX                                      \
	CMPL    BX, AX                                                  \
	CMOVLCS BX, AX

// func chooseAVX2(f *pathfinder, i int) int
TEXT ·chooseAVX2(SB), NOSPLIT, $0-24
	MOVQ f+0(FP), R8
	MOVQ i+8(FP), CX
	MOVQ pathfinder_text(R8), SI
	ADDQ pathfinder_from(R8), SI
	ADDQ CX, SI
	LEAQ pathfinder_costs(R8)(CX*4), DI
	MOVL 4(DI), AX
	ENQUEUE(0)
	ENQUEUE(1)
	ENQUEUE(2)
	PCALIGN $32

next:
	MOVBLZX (SI), BX
	ADDL    (pathfinder_prices+prices_literal)(R8)(BX*4), AX
	CANDIDATE(0, R9)
	CANDIDATE(1, R10)
	MOVW    AX, pathfinder_choices(R8)(CX*2)
	ANDL    $~const_choiceMask, AX
	MOVL    AX, (DI)
	CMPL    R10, $const_glance
	JEQ     done
	ENQUEUE(const_lead)
	DECQ    SI
	SUBQ    $4, DI
	DECQ    CX
	CMPQ    CX, $const_lead
	JGE     next

done:
	VZEROUPPER
	MOVQ CX, ret+16(FP)
	RET

// func walkBMI2(f *pathfinder, tokens []token, counts *tally) (made, covered int)
TEXT ·walkBMI2(SB), NOSPLIT, $0-56
	MOVQ f+0(FP), R8
	MOVQ tokens_base+8(FP), DI
	MOVQ tokens_len+16(FP), R9
	MOVQ counts+32(FP), R10
	MOVQ pathfinder_text(R8), SI
	ADDQ pathfinder_from(R8), SI
	MOVL $const_noDist, R14
	XORL CX, CX
	PCALIGN $32

	// AX the length   BX the value   DX the distance symbol   R11 the head
next:
	MOVWLZX pathfinder_choices(R8)(CX*2), AX
	MOVL    AX, BX
	ANDL    $(1<<const_lengthBits-1), AX
	SHRL    $const_lengthBits, BX
	ANDL    $1, BX
	LEAL    (BX)(CX*const_ways), BX
	MOVWLSX pathfinder_offsets(R8)(BX*2), BX
	MOVBLZX (SI)(CX*1), R12
	ADDL    AX, CX
	NOTL    BX
	MOVL    BX, DX
	ORL     $2, DX
	LZCNTL  DX, DX
	MOVL    $30, R13
	SUBL    DX, R13
	SHRXL   R13, BX, DX
	LEAL    (DX)(R13*2), DX
	LEAL    const_endOfBlock(AX), R11
	CMPL    AX, $1
	CMOVLEQ R12, BX
	CMOVLEQ R12, R11
	CMOVLEQ R14, DX
	INCL    tally_heads(R10)(R11*4)
	INCL    tally_dists(R10)(DX*4)
	SHLL    $const_stepBits, BX
	SHLL    $const_lengthBits, DX
	ORL     BX, AX
	ORL     DX, AX
	MOVL    AX, (DI)
	ADDQ    $4, DI
	CMPQ    CX, R9
	JLT     next

	SUBQ tokens_base+8(FP), DI
	SHRQ $2, DI
	MOVQ DI, made+40(FP)
	MOVQ CX, covered+48(FP)
	RET

// func tokensBMI2(w *bitWriter, tokens []token, book *codebook)
TEXT ·tokensBMI2(SB), NOSPLIT, $0-40
	MOVQ w+0(FP), R8
	MOVQ tokens_base+8(FP), SI
	MOVQ tokens_len+16(FP), R9
	MOVQ book+32(FP), R10
	MOVQ bitWriter_out(R8), DI
	ADDQ bitWriter_out+8(R8), DI
	MOVQ bitWriter_pending(R8), R11
	MOVQ bitWriter_count(R8), CX
	LEAQ (SI)(R9*4), SI
	NEGQ R9
	JZ   done
	PCALIGN $32

	// AX the head's entry   DX the distance's entry   BX the bits   R11 those pending, and CX their count
next:
	MOVL    (SI)(R9*4), AX
	RORXL   $const_lengthBits, AX, DX
	MOVL    AX, BX
	ANDL    $31, DX
	SHRL    $const_stepBits, BX
	ANDL    $(1<<const_lengthBits-1), AX
	ADDL    $const_endOfBlock, AX
	CMPL    DX, $const_noDist
	CMOVLEQ BX, AX
	MOVL    codebook_heads(R10)(AX*4), AX
	MOVWLZX (codebook_dists+distCode_extraMask)(R10)(DX*distCode__size), R12
	ANDL    R12, BX
	MOVBLZX (codebook_dists+distCode_length)(R10)(DX*distCode__size), R12
	SHLXL   R12, BX, BX
	ORL     (codebook_dists+distCode_code)(R10)(DX*distCode__size), BX
	SHLXQ   AX, BX, BX
	MOVBLZX (codebook_dists+distCode_withExtra)(R10)(DX*distCode__size), DX
	ADDL    AX, DX
	SHRL    $8, AX
	ORQ     AX, BX
	SHLXQ   CX, BX, BX
	ORQ     BX, R11
	ADDL    DX, CX
	MOVQ    R11, (DI)
	MOVL    CX, AX
	ANDL    $7, CX
	ANDL    $56, AX
	SHRXQ   AX, R11, R11
	SHRL    $3, AX
	ADDQ    AX, DI
	INCQ    R9
	JNZ     next

done:
	SUBQ bitWriter_out(R8), DI
	MOVQ DI, bitWriter_out+8(R8)
	MOVQ R11, bitWriter_pending(R8)
	MOVQ CX, bitWriter_count(R8)
	RET
