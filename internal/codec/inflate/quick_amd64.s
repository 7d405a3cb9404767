//go:build !purego

#include "go_asm.h"
#include "textflag.h"

//	SI input      R12 its limit    BX the next bits    CX their count, in the low byte
//	DI output     R11 its limit    R8 its start        R9 the Decoder
//	AX the entry of the next symbol

// REFILL makes 56 bits or more available, and leaves those that were there in place.
#define REFILL \
	SHLXQ CX, (SI), DX \
	ORQ   DX, BX       \
	MOVL  CX, DX       \
	NOTL  DX           \
	SHRL  $3, DX       \
	ANDL  $7, DX       \
	ADDQ  DX, SI       \
	ORL   $56, CX

#define FIRST(table, input, e) \
	MOVL input, e                    \
	ANDL $(1<<const_firstBits-1), e  \
	MOVL table(R9)(e*4), e

#define SECOND(table, input, e) \
	MOVL input, R10                    \
	SHRL $const_firstBits, R10         \
	ANDL $(1<<const_secondBits-1), R10 \
	SHRL $16, e                        \
	ADDL R10, e                        \
	MOVL table(R9)(e*4), e

// LITERAL writes the literal in AX and looks up the next symbol.
#define LITERAL \
	SHRXQ AX, BX, BX \
	SUBL  AX, CX     \
	SHRL  $16, AX    \
	MOVB  AX, (DI)   \
	INCQ  DI         \
	FIRST(Decoder_litLen, BX, AX)

// VALUE is the function of that name.
#define VALUE(e, input, out) \
	BZHIQ e, input, out  \
	RORXL $8, e, R10     \
	SHRXL R10, out, out  \
	MOVL  e, R10         \
	SHRL  $16, R10       \
	ADDL  R10, out

// func symbolsBMI2(z *Decoder, repeat *[16][16]byte, steps *[16]byte)
TEXT ·symbolsBMI2(SB), NOSPLIT, $0-24
	MOVQ z+0(FP), R9
	MOVQ state_dst(R9), R8
	MOVQ state_dst+8(R9), R11
	LEAQ -36(R8)(R11*1), R11 // two vectors past a match's end, and the literals before it
	MOVQ state_src(R9), SI
	MOVQ state_src+8(R9), R12
	LEAQ -24(SI)(R12*1), R12 // three refills
	MOVQ state_d(R9), DI
	ADDQ R8, DI
	ADDQ state_s(R9), SI
	MOVQ state_input(R9), BX
	MOVQ state_count(R9), CX
	CMPQ SI, R12
	JGT  done
	REFILL
	FIRST(Decoder_litLen, BX, AX)

	// A refill loads all 64 bits, so the next lookup can run ahead of the next
	// refill as long as no more than 53 are taken in between.
next:
	CMPQ  SI, R12
	JGT   done
	CMPQ  DI, R11
	JGT   done
	REFILL
	TESTL $const_isLiteral, AX
	JZ    other
	LITERAL
	TESTL $const_isLiteral, AX
	JZ    afterLiterals
	LITERAL
	TESTL $const_isLiteral, AX
	JZ    afterLiterals
	LITERAL
	JMP   next

afterLiterals:
	REFILL

other:
	TESTL $(const_isLink|const_isSpecial), AX
	JNZ   longLitLen

	// Nothing is taken from BX until the match is known to be sound.
length:
	SHRXQ AX, BX, R13
	FIRST(Decoder_dist, R13, DX)
	VALUE(AX, BX, R14)
	TESTL $(const_isLink|const_isSpecial), DX
	JNZ   longDist

distance:
	VALUE(DX, R13, R15)
	ADDQ  DI, R14
	CMPQ  R14, R11
	JGT   done
	MOVQ  DI, R10
	SUBQ  R15, R10
	CMPQ  R10, R8
	JLT   done
	SUBL  AX, CX
	SUBL  DX, CX
	SHRXQ DX, R13, BX
	FIRST(Decoder_litLen, BX, AX)
	CMPL  R15, $16
	JB    overlapping

copy:
	MOVOU (R10), X0
	MOVOU X0, (DI)
	MOVOU 16(R10), X0
	MOVOU X0, 16(DI)
	ADDQ  $32, R10
	ADDQ  $32, DI
	CMPQ  DI, R14
	JB    copy
	MOVQ  R14, DI
	JMP   next

overlapping:
	MOVQ    steps+16(FP), DX
	MOVBLZX -1(DX)(R15*1), DX
	SHLL    $4, R15
	ADDQ    repeat+8(FP), R15
	MOVOU   (R10), X0
	MOVOU   -16(R15), X1
	PSHUFB  X1, X0

fill:
	MOVOU X0, (DI)
	MOVOU X0, (DI)(DX*1)
	LEAQ  (DI)(DX*2), DI
	CMPQ  DI, R14
	JB    fill
	MOVQ  R14, DI
	JMP   next

longLitLen:
	TESTL $const_isSpecial, AX
	JNZ   done
	SECOND(Decoder_litLen, BX, AX)
	TESTL $const_isLiteral, AX
	JZ    other
	LITERAL
	JMP   next

longDist:
	TESTL $const_isSpecial, DX
	JNZ   done
	SECOND(Decoder_dist, R13, DX)
	TESTL $const_isSpecial, DX
	JZ    distance

done:
	SUBQ    R8, DI
	MOVQ    DI, state_d(R9)
	SUBQ    state_src(R9), SI
	MOVQ    SI, state_s(R9)
	MOVQ    BX, state_input(R9)
	MOVBLZX CX, CX
	MOVQ    CX, state_count(R9)
	RET
