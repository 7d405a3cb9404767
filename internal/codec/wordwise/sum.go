package wordwise

// pairs adds neighbouring bytes into four 16-bit lanes.
func pairs(w uint64) uint64 { return w&evens + w>>8&evens }

// total adds the four 16-bit lanes of w.
func total(w uint64) uint32 {
	w = w&0x0000ffff0000ffff + w>>16&0x0000ffff0000ffff
	return uint32(w) + uint32(w>>32)
}

// SumOfWord adds up the bytes of w. It is right only if the sum fits a byte.
func SumOfWord(w uint64) int { return int((w * Ones) >> 56) }

// laneBytes is the most input whose pairs cannot overflow a 16-bit lane.
const laneBytes = 1024

// longestRun is the most input that sumVectors takes, and that Adler32 adds up between two divisions.
const longestRun = 1 << 20

// Sum adds up the bytes of b.
func Sum(b []byte) (sum uint32) {
	for {
		done, part, _ := sumVectors(b[:min(len(b), longestRun)])
		if done == 0 {
			break
		}
		b, sum = b[done:], sum+uint32(part)
	}
	for len(b) >= 32 {
		run := b[:min(len(b)&^31, laneBytes)]
		b = b[len(run):]
		var lanes uint64
		for ; len(run) >= 32; run = run[32:] {
			lanes += pairs(le.Uint64(run)) + pairs(le.Uint64(run[8:])) + pairs(le.Uint64(run[16:])) + pairs(le.Uint64(run[24:]))
		}
		sum += total(lanes)
	}
	for _, c := range b {
		sum += uint32(c)
	}
	return sum
}

// FileSum extends the checksum of a version 2 file by b, which starts at
// offset pos of that file. An empty file sums to 0.
func FileSum(sum uint32, b []byte, pos int64) uint32 {
	i := int(pos & 255)
	var add, mixAdd uint32
	var xor, mixXor uint64
	for len(b) >= 8 {
		run := b[:min(len(b)&^7, laneBytes)]
		b = b[len(run):]
		var plain, mixed uint64
		for ; len(run) >= 8; run, i = run[8:], i+8 {
			w, r := le.Uint64(run), le.Uint64(rampAt(i)[:])
			plain += pairs(w)
			xor ^= w
			mixed += pairs(w ^ r)
			mixXor ^= addBytes(w, r)
		}
		add += total(plain)
		mixAdd += total(mixed)
	}
	for j, c := range b {
		add += uint32(c)
		xor ^= uint64(c)
		mixAdd += uint32(c ^ byte(i+j))
		mixXor ^= uint64(c + byte(i+j))
	}
	return uint32(byte(sum+add)) | uint32(byte(sum>>8)^foldXor(xor))<<8 |
		uint32(byte(sum>>16+mixAdd))<<16 | uint32(byte(sum>>24)^foldXor(mixXor))<<24
}

func foldXor(w uint64) byte {
	w ^= w >> 32
	w ^= w >> 16
	return byte(w ^ w>>8)
}

// Adler32 extends an Adler-32 checksum by b. The checksum of nothing is 1.
func Adler32(sum uint32, b []byte) uint32 {
	const (
		modulus = 65521
		// Multiplying four lanes by these leaves their weighted sum in the top lane.
		flat        = 0x0001000100010001
		evenWeights = 0x0008000600040002
		oddWeights  = 0x0007000500030001
	)
	lo, hi := uint64(sum&0xffff), uint64(sum>>16)
	for len(b) > 0 {
		run := b[:min(len(b), longestRun)]
		b = b[len(run):]
		done, plain, weighted := sumVectors(run)
		run, lo, hi = run[done:], lo+plain, hi+uint64(done)*lo+weighted
		for ; len(run) >= 16; run = run[16:] {
			w0, w1 := le.Uint64(run), le.Uint64(run[8:])
			e0, o0, e1, o1 := w0&evens, w0>>8&evens, w1&evens, w1>>8&evens
			first := (e0 + o0) * flat >> 48
			hi += 16*lo + 8*first + ((e0+e1)*evenWeights+(o0+o1)*oddWeights)>>48
			lo += first + (e1+o1)*flat>>48
		}
		for _, c := range run {
			lo += uint64(c)
			hi += lo
		}
		lo, hi = lo%modulus, hi%modulus
	}
	return uint32(hi<<16 | lo)
}
